import { Scene } from './scene';

/** Study, on show on a person's app. */
export async function studyOf(person) {
  const { app } = person;
  const call = (name, argument?) => person.call(name, argument);
  await call('showStudy', true);
  const study = {
    call,
    get view() {
      return app.state().study.view;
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
  return { ann, study: await studyOf(ann), time: ann.host.lan.time };
}

export async function afterCrash(person) {
  const study = await studyOf(await person.start());
  const [latest] = await study.list();
  await study.call('openStudy', { saved: latest.id });
  return study;
}

export const logOf = ({ machine }) => [...machine.disk.files.keys()].find((name) => /^studies\/\w+\.jsonl$/.test(name));
