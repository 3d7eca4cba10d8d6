export const Bubble = ({ mine, from, children }: { mine: boolean; from: string | null; children: string }) => (
  <p class={`bubble ${mine ? 'mine' : ''}`}>
    {from && <b>{from}</b>}
    <bdi>{children}</bdi>
  </p>
);
