import * as v from 'valibot';
import { parseValue } from '../base/schema';
import { type Message, parseCount } from '../link/message';

/** A schema over a field's text, which is undefined if the field is missing. */
type FieldSchema<Value> = v.BaseSchema<unknown, Value, v.BaseIssue<unknown>>;

/** One field of a message: how it is read, and how it is written. */
export interface Field<Value> {
  schema: FieldSchema<Value>;
  make(value: Value): string;
}

export const field = <Value>(schema: FieldSchema<Value>, make: (value: Value) => string = String): Field<Value> => ({
  schema,
  make,
});

export const COUNT = field(v.pipe(v.optional(v.string()), v.transform(parseCount), v.number()));

export const FLAG = field(
  v.pipe(
    v.string(),
    v.transform((digit) => digit === '1'),
  ),
  (on) => (on ? '1' : '0'),
);

export const json = <Value>(schema: v.GenericSchema<unknown, Value>): Field<Value> =>
  field(v.pipe(v.string(), v.parseJson(), schema), (value) => JSON.stringify(value));

/** A field that is left empty when it has no value. */
export const optional = <Value>(schema: FieldSchema<Value>): Field<Value | undefined> =>
  field(v.fallback(v.optional(schema), undefined), (value) => (value === undefined ? '' : String(value)));

/** By verb: its fields, in their order on the wire. */
type Verbs = Record<string, Record<string, Field<unknown>>>;

export type MessageOf<Table extends Verbs> = {
  [Verb in keyof Table]: { verb: Verb } & {
    [Name in keyof Table[Verb]]: Table[Verb][Name] extends Field<infer Value> ? Value : never;
  };
}[keyof Table];

/** A message whose verb is unknown, or whose fields do not fit its verb. */
export interface Unreadable {
  verb: 'Unreadable';
  sentAs: string;
}

export function parseFields<Table extends Verbs>(table: Table, [verb, ...fields]: Message): MessageOf<Table> | null {
  if (!Object.hasOwn(table, verb)) return null;
  const named = Object.entries(table[verb]);
  const values = parseValue(v.tuple(named.map(([, { schema }]) => schema)), fields);
  if (!values) return null;
  return { verb, ...Object.fromEntries(named.map(([name], index) => [name, values[index]])) } as MessageOf<Table>;
}

export function makeFields<Table extends Verbs>(table: Table, message: MessageOf<Table>): Message {
  const values: Record<string, unknown> = message;
  const verb = String(message.verb);
  return [verb, ...Object.entries(table[verb]).map(([name, { make }]) => make(values[name]))];
}
