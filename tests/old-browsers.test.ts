import fs from 'node:fs';
import { createRequire } from 'node:module';
import postcss from 'postcss';
import { describe, expect, test } from 'vitest';

const { css, javascript, api } = createRequire(import.meta.url)('@mdn/browser-compat-data');

const OLDEST = { chrome_android: 90, safari_ios: 15 };

/** Without these, a page only looks plainer or scrolls differently. */
const OPTIONAL_CSS = [
  ...['accent-color', 'contain', 'contain-intrinsic-size', 'content-visibility', 'overflow-anchor'],
  ...['overscroll-behavior', 'resize', 'scrollbar-width', 'focus-visible', 'backdrop', 'cursor', 'user-select'],
];
/** Preact calls `moveBefore` only where there is one. */
const POLYFILLED = ['at', 'findLast', 'findLastIndex', 'hasOwn', 'showModal', 'moveBefore'];

function isTooNew(feature) {
  const support = feature?.__compat?.support;
  if (!support || feature.__compat.status?.standard_track === false) return false;
  return Object.entries(OLDEST).some(([browser, version]) =>
    [support[browser]]
      .flat()
      .every(({ version_added: since }) => !(Number.parseFloat(`${since}`.replace('≤', '')) <= version)),
  );
}

const membersOf = (types) => types.flatMap((type) => Object.entries(type));

describe.each(['phone', 'projector'])('the built page of a %s', (name) => {
  const folder = new URL(`../dist/page/${name}/`, import.meta.url);
  const html = fs.readFileSync(new URL('index.html', folder), 'utf8');
  const [style, inline] = ['style', 'script'].map(
    (tag) => new RegExp(`<${tag}[^>]*>(.*?)</${tag}>`, 's').exec(html)[1],
  );
  // The extras are the polyfills themselves.
  const files = fs.readdirSync(folder).filter((file) => file.endsWith('.js') && file !== 'extras.js');
  const script = [inline, ...files.map((file) => fs.readFileSync(new URL(file, folder), 'utf8'))].join('\n');
  const deferredStyle = name === 'phone' ? /`(@media all\{.*?)`/s.exec(script)[1] : '';

  test('has no style that iOS 15 or Chromium 90 lacks, but under @supports', () => {
    const sheet = postcss.parse(style + deferredStyle);
    sheet.walkAtRules('supports', (rule) => void rule.remove());
    const lacking = new Set();
    const check = (features, key) => isTooNew(features[key]) && !OPTIONAL_CSS.includes(key) && lacking.add(key);
    sheet.walkAtRules(({ name, params }) => {
      check(css['at-rules'], name);
      if (/[<>]/.test(params)) lacking.add(params);
    });
    sheet.walkRules(({ selector }) => {
      for (const [, pseudo] of selector.matchAll(/:([a-z][a-z-]*)/g)) check(css.selectors, pseudo);
    });
    sheet.walkDecls(({ prop, value }) => {
      if (OPTIONAL_CSS.includes(prop)) return;
      check(css.properties, prop);
      for (const [word] of value.replace(/--[\w-]+/g, '').matchAll(/[a-z][a-z-]*/g))
        check(css.properties[prop] ?? {}, word);
      for (const [, call] of value.matchAll(/([a-z-]+)\(/g)) check({ ...css.types, ...css.types.color }, call);
      for (const [unit] of value.matchAll(/\d([dsl]v[hw]|cq[a-z]+|r?lh)\b/g)) lacking.add(unit);
    });
    expect([...lacking]).toEqual([]);
  });

  test('has no lookbehind in a regular expression', () => {
    expect(script.match(/.{20}\(\?<[=!].{20}/g)).toBeNull();
  });

  test('asks no media query with a range', () => {
    expect(script.match(/\((width|height|aspect-ratio) ?[<>]/g)).toBeNull();
  });

  test('calls nothing that those browsers lack, unless it brings it', () => {
    const builtIn = ['Array', 'Object', 'String', 'Promise', 'Map', 'Set', 'Math', 'JSON', 'RegExp'];
    const dom = [
      api.Element,
      api.HTMLElement,
      api.HTMLDialogElement,
      api.HTMLFormElement,
      api.CanvasRenderingContext2D,
    ];
    const members = membersOf([...builtIn.map((type) => javascript.builtins[type]), ...dom]);
    const everyOld = membersOf([...Object.values(javascript.builtins), ...Object.values(api)]).filter(
      ([, each]) => !isTooNew(each),
    );
    const isAlsoOld = (member) => everyOld.some(([other]) => other === member);
    const tooNew = members.filter(([member, each]) => isTooNew(each) && !isAlsoOld(member)).map(([member]) => member);
    const called = tooNew.filter((member) => script.includes(`.${member}(`) && !POLYFILLED.includes(member));
    expect(tooNew).toEqual(expect.arrayContaining(['toSorted', 'roundRect']));
    expect(called).toEqual([]);
    expect(script).not.toMatch(/structuredClone\(|new OffscreenCanvas|:modal|getRandomValues\(new Big/);
  });

  test('tells an older browser so in plain HTML', () => {
    expect(html).toMatch(/<body>\s*<main class="old-browser">\s*<p>This browser is too old/);
  });
});
