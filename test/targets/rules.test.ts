import { describe, expect, test } from 'vitest';
import { checkDelivery } from '../../src/targets/rules/delivery.ts';
import { contests } from '../../src/targets/shim/contests.ts';
import { checkConduct, checkGolfed } from '../../src/targets/shim/rules.ts';

/** `^` marks where the rule is broken. */
const expectBreak = (check, marked, rule) =>
  expect(check(marked.replace('^', ''))).toMatchObject([{ rule, offset: marked.indexOf('^') }]);

describe('conduct', () => {
  const check = (code) => checkConduct(code, contests.js1k);

  test.each([
    ['c.fill();\n^top.document.title = 1', 'outer-page'],
    ['x = ^parent', 'outer-page'],
    ['^window.parent.focus()', 'outer-page'],
    ['with (c) ^top.focus()', 'outer-page'],
    ['setInterval(^"top.x++", 9)', 'outer-page'],
    ['^navigator.mediaDevices.getUserMedia({})', 'camera'],
    ['^fetch("data.bin")', 'network'],
    ['new ^self["WebSocket"](u)', 'network'],
    ['^navigator.sendBeacon(u)', 'network'],
    ['^image.src = "https://host.invalid/" + name', 'network'],
    ['^new Audio(`//host.invalid/${tune}`)', 'network'],
    ['b.innerHTML = ^"<img src=//host.invalid/a.png>"', 'network'],
    ['b.style.background = ^"url(http://host.invalid/a.png)"', 'network'],
    ['^fetch("data:,1")', 'network'],
    ['new Worker(^URL.createObjectURL(blob))', 'network'],
    ['^import("data:text/javascript," + code)', 'network'],
    ['^script.src = "data:text/javascript," + one + other', 'network'],
    ['b.innerHTML = ^"<style>@font-face{src:url(data:" + font', 'network'],
  ])('%s', (marked, rule) => expectBreak(check, marked, rule));

  test.each([
    'top.reload(); window.top.reload()',
    'saved = URL.createObjectURL(blob); link.href = saved',
    'new Worker("data:text/javascript," + code)',
    'a.style.top = 0; node.parent = { top: 1 }',
    '(() => { const top = 1, fetch = f; fetch(top) })()',
    'for (let top of rows) with (c) fillRect(0, top, 1, 1)',
    'parent = tree; draw(parent)',
    'c.fillText("top https://host.invalid/", 0, 9) // fetch',
    'd.createElementNS("http://www.w3.org/2000/svg", "g"); image.src = "data:,"',
  ])('allows %s', (code) => expect(check(code)).toEqual([]));

  test('JS1024 has no outer page, but forbids connections too', () => {
    expect(checkConduct('top.x; fetch(u)', contests.js1024)).toMatchObject([{ rule: 'network' }]);
  });

  test.each([
    'fetch("data:," + one + other)',
    'const packed = `data:;base64,${text}`; self.fetch(packed)',
    'fetch(a.toDataURL())',
    'image.src = URL.createObjectURL(blob)',
    'import("data:text/javascript,")',
  ])('a page with no policy allows %s', (code) => {
    expect([checkConduct(code, contests.js1024), checkConduct(code, contests['js1k-classic'])]).toEqual([[], []]);
  });

  test.each(['u = "data:,"; u = other; ^fetch(u)', '(u = "data:,") => ^fetch(u)', 'u = v; v = u; ^fetch(u)'])(
    'an address that may be any other is a connection: %s',
    (marked) => expectBreak((code) => checkConduct(code, contests.js1024), marked, 'network'),
  );
});

describe('golfed text', () => {
  const check = (code) => checkGolfed(code, contests.js1k);

  test.each([
    ['x=^1n', 'syntax'],
    ['x=1;^d=2;d=3', 'shim-name'],
    ['var ^d=1', 'shim-name'],
    ['for(^d in c);', 'shim-name'],
    ['function ^d(){}', 'shim-name'],
    ['[x,^d]=y', 'shim-name'],
    ['setTimeout(^"d++")', 'shim-name'],
  ])('%s', (marked, rule) => {
    if (rule === 'syntax') expect(check(marked.replace('^', ''))[0].message).toContain('ES2018');
    else expectBreak(check, marked, rule);
  });

  test.each(['x=^/(?<=a)b/', 'x=^/(?<n>a)/', 'x=^/./s', 'x=^/\\p{L}/u', 'new ^RegExp("(?<!/)b")', '^RegExp(x,"gs")'])(
    "%s is too new for JS1K's Firefox alone",
    (marked) => {
      expectBreak(check, marked, 'syntax');
      expect(checkGolfed(marked.replace('^', ''), contests.js1024)).toEqual([]);
    },
  );

  test('older regular expressions are fine', () => {
    expect(check('x=/[(?<=]\\p{L}(?=a)/gy;RegExp("*"+y);RegExp("a/b","u")')).toEqual([]);
  });

  test('a local `d`, and a use of the document, are fine', () => {
    expect(check('f=d=>d++;d.title=1;g=function(d){eval("d=1")}')).toEqual([]);
  });

  test('other contests differ', () => {
    expect(checkGolfed('d=x?.y??1n', contests.js1024)).toEqual([]);
    expect(checkGolfed('d=1', contests['js1k-classic'])).toEqual([]);
  });
});

describe('delivery', () => {
  test.each(['x="^\0"', 'x=`^\r`', 'x=1^\ny=2', 'x="^</SCRIPT>"', 'x="^<!--"'])('refuses %j', (marked) =>
    expectBreak(checkDelivery, marked, 'delivery'),
  );

  test('other control bytes survive', () => expect(checkDelivery('x="\x01\t\x7f\u2028é</b>"')).toEqual([]));
});
