import papaparse from 'papaparse';
import { MAX_NAME, tidy } from '../../base';
import { foldName } from '../../protocol/hall';

/* Reads a list of names as people paste it: one to a line, or the rows of a spreadsheet. */

const WHOLE_NAME =
  /^((full|nick|student|pupil|child|member|player)('?s)?)?names?(of.*)?$|^(student|pupil|member|player)s?$|^(学生)?(姓名|名字|名单|昵称)$|^(学生|成员|棋手)$/;
const GIVEN_NAME = /^(first|given|fore|christian|preferred)names?$|^名$/;
const FAMILY_NAME = /^(last|family|sur)names?$|^姓氏?$/;
/** A header may come after a title and a few other lines. */
const HEADER_ROWS = 6;

/** A number, a date, an address, a class such as 3B or 三年级2班, or a sex. */
const NOT_A_NAME = /^[^\p{L}]*$|@|^[a-z]{0,3}-?\d+[a-z]{0,2}$|[班级組组]$|^(m|f|male|female|boy|girl|男|女)$/iu;
const NUMBERING = /^(?:[(（]?\p{Nd}+(?:[.．、:：)）]\s*|\s+(?:-\s+)?|(?=\p{sc=Han}))|[-*•·]\s+)(?=\P{Nd})/u;
/** A list's title, or the sum beneath it. */
const CAPTION = /^total\P{L}*$|\bclass (list|register|roster)$|^(合计|总计|共\s*\d+\s*人)|(名单|名册)$/iu;
const NUMBER = /^\s*\d+\s*$/;
const HAN = /^\p{sc=Han}/u;

type Row = string[];

const headingOf = (cell: string): string => foldName(cell).replace(/[_:*’-]/g, '');
const columnsIn = (row: Row, heading: RegExp): number[] =>
  row.flatMap((cell, column) => (heading.test(headingOf(cell)) ? column : []));
const isHeader = (row: Row): boolean =>
  [WHOLE_NAME, GIVEN_NAME, FAMILY_NAME].some((each) => columnsIn(row, each).length > 0);

/** A comma with a space after it is part of a name such as “Smith, Jo”, unless the first line shows that it is a table. */
function delimiterOf(lines: string[]): string {
  const isBetweenCells = (delimiter: string): boolean => {
    const cells = lines[0].split(delimiter);
    const isTable = cells.length > 1 && (isHeader(cells) || NUMBER.test(cells[0]));
    return isTable || lines.filter((line) => new RegExp(`${delimiter}\\S`).test(line)).length > lines.length / 2;
  };
  return lines.some((line) => line.includes('\t')) ? '\t' : ([',', ';', '，'].find(isBetweenCells) ?? '\t');
}

function rowsOf(pasted: string): Row[] {
  const lines = pasted.split(/[\r\n]+/).filter((line) => line.trim());
  if (lines.length === 0) return [];
  // One line of names has no columns.
  if (lines.length === 1 && !pasted.includes('\t')) return lines[0].split(/[,，、;；](?<!\d.)/).map((name) => [name]);
  const delimiter = delimiterOf(lines);
  // Line by line, so that a stray quotation mark cannot swallow the names after it.
  return lines.map((line) => papaparse.parse(line, { delimiter }).data[0].map((cell) => cell.trim()));
}

const joined = (given: string, family: string): string => (HAN.test(family) ? family + given : `${given} ${family}`);

function namesUnder(header: Row, rows: Row[]): string[] {
  const [whole, [given], [family]] = [WHOLE_NAME, GIVEN_NAME, FAMILY_NAME].map((each) => columnsIn(header, each));
  const body = rows.filter((row) => !isHeader(row));
  if (family !== undefined) return body.map((row) => joined(row[given ?? whole[0]] ?? '', row[family] ?? ''));
  return (whole.length > 0 ? whole : [given]).flatMap((column) => body.map((row) => row[column] ?? ''));
}

/** With no header, two cells are the halves of a name, unless they are Chinese. A numbered row has one name to a number. */
function namesIn(row: Row): string[] {
  const cells = row.length > 1 ? row.filter((cell) => !NOT_A_NAME.test(cell)) : row;
  const areWhole = cells.every((cell) => HAN.test(cell) && cell.length > 1);
  if (!areWhole) return [cells.slice(0, 2).join(' ')];
  const numbered = cells.filter((cell) => NUMBER.test(row[row.indexOf(cell) - 1] ?? ''));
  return NUMBER.test(row[0]) && numbered.length > 0 ? numbered : cells;
}

/** A spreadsheet often pads a Chinese name of two characters with spaces. */
function cleaned(cell: string): string {
  const name = cell
    .replace(/[\ufeff\u200b]/g, '')
    .trim()
    .replace(NUMBERING, '')
    .replace(/\s+/g, ' ');
  return tidy(name.replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, ''), MAX_NAME);
}

/** `repeated` are the names that stood more than once. */
export function readClassList(pasted: string): { names: string[]; repeated: string[] } {
  const rows = rowsOf(pasted);
  const header = rows.slice(0, HEADER_ROWS).findIndex(isHeader);
  const cells = header < 0 ? rows.flatMap(namesIn) : namesUnder(rows[header], rows.slice(header + 1));
  const names = new Map<string, string>();
  const repeated = new Set<string>();
  for (const name of cells.map(cleaned).filter((each) => /[\p{L}\p{So}]/u.test(each) && !CAPTION.test(each))) {
    const earlier = names.get(foldName(name));
    if (earlier) repeated.add(earlier);
    else names.set(foldName(name), name);
  }
  return { names: [...names.values()], repeated: [...repeated] };
}
