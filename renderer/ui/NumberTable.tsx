import type { ComponentChildren } from 'preact';

interface NumberTableProps {
  look?: string;
  headings: ComponentChildren[];
  rows: [name: string, ...cells: ComponentChildren[]][];
}

export const NumberTable = ({ look = '', headings, rows }: NumberTableProps) => (
  <table class={`number-table ${look}`}>
    <thead>
      <tr>
        {headings.map((heading, column) => (
          <th key={column}>{heading}</th>
        ))}
      </tr>
    </thead>
    <tbody>
      {rows.map(([name, ...cells], row) => (
        <tr key={row}>
          <th scope="row" class="clipped">
            {name}
          </th>
          {cells.map((cell, column) => (
            <td key={column}>{cell}</td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);
