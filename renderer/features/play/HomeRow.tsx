import type { ComponentChildren } from 'preact';
import { Icon, RowHeading } from '../../ui';

interface HomeRowProps {
  icon: string;
  title: string;
  detail: string;
  isOneLine?: boolean;
  /** Its button. */
  children: ComponentChildren;
}

/** A person, a hall or a game in a list on Home. */
export const HomeRow = ({ icon, children, ...heading }: HomeRowProps) => (
  <li>
    <span class="avatar">
      <Icon path={icon} />
    </span>
    <RowHeading {...heading} />
    {children}
  </li>
);
