import * as v from 'valibot';
import { whole } from '../base/schema';

export const LEVELS = 6;

/** A level of our own engine, and the path of an external engine that plays in its place. */
export const Bot = v.object({ level: whole(1, LEVELS), engine: v.optional(v.pipe(v.string(), v.maxLength(4096))) });
export type Bot = v.InferOutput<typeof Bot>;
