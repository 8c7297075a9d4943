import type { ComponentChildren, JSX } from "preact";
import { Scroller, useShowMore } from "./common.tsx";

export type Column<Row> = [heading: string, cell: (row: Row) => ComponentChildren];

/** The first column names the row, and the others are figures. */
export function DataTable<Row>({
  label,
  columns,
  rows,
}: {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
}): JSX.Element {
  const [shown, more] = useShowMore(rows, 8);
  return (
    <>
      <Scroller label={label}>
        <table>
          <thead>
            <tr>
              {columns.map(([heading]) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, index) => (
              <tr key={index}>
                {columns.map(([heading, cell]) => (
                  <td key={heading}>{cell(row)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {more}
    </>
  );
}
