import { read } from '../../electron/games/gomoku/reader';
import { attachStudy } from '../../electron/games/gomoku/study';
import { dispatch } from '../../shared/app/bridge';
import { Scene } from './scene';

/** Study on a person's app, with records read in 10 virtual ms. */
export function studyOf(person) {
  const { app } = person;
  const { handlers } = attachStudy(app, (input, options, answer) =>
    app.world.after(10, () => answer(read(input.text ?? Buffer.from(input.base64, 'base64'), options))),
  );
  const call = (name, argument?) => person.host.lan.time.finish(dispatch(handlers, name, argument));
  handlers.showStudy(true);
  const study = {
    handlers,
    call,
    get view() {
      return app.study.view;
    },
    edit: (edit) => call('editStudy', { edit }),
    play: (moves) => study.edit({ kind: 'play', moves: moves.split(' ') }),
    list: async () => (await call('studies')).value,
    sgf: async () => (await call('exportStudy', 0)).value,
    rows: () =>
      study.view.rows.map(({ depth, moves }) => '>'.repeat(depth) + moves.flatMap(({ move }) => move ?? []).join(' ')),
  };
  return study;
}

export async function begin(preferences = {}) {
  const ann = await new Scene().person('Ann', preferences);
  return { ann, study: studyOf(ann), time: ann.host.lan.time };
}

export async function afterCrash(person) {
  const study = studyOf(await person.start());
  const [latest] = await study.list();
  await study.call('openStudy', { saved: latest.id });
  return study;
}

export const logOf = ({ machine }) => [...machine.disk.files.keys()].find((name) => /^studies.*jsonl$/.test(name));
