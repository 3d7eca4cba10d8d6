import * as v from 'valibot';
import type { Result } from '../base/result';

/* What every table of the bridge's calls is built from. A table has each call with the schema of its argument. */

export const Typed = v.pipe(v.string(), v.maxLength(1000));
export const Nothing = v.optional(v.null());

/** A call that `Answers` does not list answers with null. */
export type AnswerIn<Answers, Name> = Name extends keyof Answers ? Answers[Name] : null;

export type HandlersFor<Calls extends Record<string, v.GenericSchema>, Answers> = {
  [Name in keyof Calls]: (
    argument: v.InferOutput<Calls[Name]>,
  ) => Result<AnswerIn<Answers, Name>> | Promise<Result<AnswerIn<Answers, Name>>>;
};
