import { fitsBoard, RULES } from '../../shared/games/gomoku/board';
import type { Line } from '../../shared/games/gomoku/position';
import { RULE_WORDS } from '../../shared/games/gomoku/settings';
import { say, t } from '../base/language';
import { Choice } from '../ui/controls';
import { edit } from './actions';

export const rulesFor = (size: number) => RULES.filter((rule) => fitsBoard(rule, size));

export const RuleChoice = ({ line: { rule, size }, brief }: { line: Line; brief?: boolean }) => (
  <Choice
    hideLabel={brief}
    label={t('Rule', '规则')}
    options={rulesFor(size).map((each) => [each, say(RULE_WORDS[each].value)])}
    value={rule}
    explanation={brief ? undefined : say(RULE_WORDS[rule].explanation)}
    onChange={(chosen) => edit({ kind: 'rule', rule: chosen })}
  />
);
