import { type Rule, USUAL_SIZE } from '../../../shared/games/gomoku/board';
import { OPENING_RULES, OPENINGS, type Opening, suitsRule } from '../../../shared/games/gomoku/opening/steps';
import { OPENING_WORDS } from '../../../shared/games/gomoku/opening/words';
import { type GomokuSettings, RULE_WORDS } from '../../../shared/games/gomoku/settings';
import { say, t } from '../../base/language';
import { Choice } from '../../ui/controls';

const USUAL: Opening[] = ['free', 'swap2'];
const OTHERS = OPENINGS.filter((opening) => !USUAL.includes(opening));

const nameOf = (opening: Opening): string => say(OPENING_WORDS[opening].value);

/** A new rule, with the board and the opening that go with it. */
export function withRule({ size, opening }: GomokuSettings, rule: Rule): Partial<GomokuSettings> {
  return { rule, size: rule === 'renju' ? USUAL_SIZE : size, opening: suitsRule(opening, rule) ? opening : 'free' };
}

interface OpeningOptionsProps {
  settings: GomokuSettings;
  onChange(changes: Partial<GomokuSettings>): void;
}

/** The tournament openings sit one click down. Choosing one that is for another rule changes the rule. */
export function OpeningOptions({ settings, onChange }: OpeningOptionsProps) {
  const { opening, rule, handicap } = settings;
  const isUsual = USUAL.includes(opening);
  const explanation = say(OPENING_WORDS[opening].explanation);
  function choose(chosen: Opening): void {
    const suited = suitsRule(chosen, rule) ? rule : OPENING_RULES[chosen].rules[0];
    onChange({ ...withRule(settings, suited), opening: chosen, handicap: chosen === 'free' ? handicap : undefined });
  }
  function label(each: Opening): string {
    const needed = say(RULE_WORDS[OPENING_RULES[each].rules[0]].value);
    return suitsRule(each, rule) ? nameOf(each) : t(`${nameOf(each)} (${needed})`, `${nameOf(each)}（${needed}）`);
  }
  return (
    <>
      <Choice<Opening | 'other'>
        label={t('Opening', '开局')}
        options={[...USUAL.map((each) => [each, nameOf(each)] as const), ['other', t('More', '更多')]]}
        value={isUsual ? opening : 'other'}
        explanation={isUsual ? explanation : undefined}
        onChange={(chosen) =>
          choose(chosen === 'other' ? (OTHERS.find((each) => suitsRule(each, rule)) ?? opening) : chosen)
        }
      />
      {!isUsual && (
        <div class="field">
          <select
            aria-label={t('Tournament opening', '比赛开局规则')}
            value={opening}
            onChange={({ currentTarget }) => choose(OTHERS[currentTarget.selectedIndex])}
          >
            {OTHERS.map((each) => (
              <option key={each} value={each}>
                {label(each)}
              </option>
            ))}
          </select>
          <p class="note">{explanation}</p>
        </div>
      )}
    </>
  );
}
