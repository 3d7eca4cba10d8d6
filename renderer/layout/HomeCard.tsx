import type { ComponentChildren } from 'preact';

interface HomeCardProps {
  title: string;
  detail: string;
  /** Goes beside the title. */
  aside?: ComponentChildren;
  /** A picture or a control, and then the button. */
  children: ComponentChildren;
}

/** One of Home's ways to play. */
export const HomeCard = ({ title, detail, aside, children }: HomeCardProps) => (
  <section class="card home-card" aria-label={title}>
    <div>
      <div class="row">
        <h2 class="grow">{title}</h2>
        {aside}
      </div>
      <p class="note">{detail}</p>
    </div>
    {children}
  </section>
);
