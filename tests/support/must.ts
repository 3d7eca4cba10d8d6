import type { Result } from '../../shared/base';

export function must<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(result.problem.en);
  return result.value;
}
