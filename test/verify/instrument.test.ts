import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { outermost } from '../../src/pipeline/coverage.ts';
import { COUNTS, instrument } from '../../src/verify/instrument.ts';

function logsOf(code, counts) {
  const logs = [];
  runInNewContext(code, { log: (value) => logs.push(String(value)), [COUNTS]: counts });
  return logs;
}

test.each([
  ['if(1)log(1)\nelse log(2)', ['else log(2)']],
  ['if(1)if(0)log(1);log(2)', ['else ', 'if log(1);']],
  ['if(0);else if(1)log(1)\nlog(2)', ['if ;', 'else ']],
  ['log(0?1:(2,3))', ['?: 1']],
  ['log(0&&1||(2??3))', ['&& 1', '?? 3']],
  ['x=1;x||=2;x&&=3;x??=4;log(x)', ['|| 2', '?? 4']],
  [
    'o={n:7,f(){return this.n}};log(o?.f());log(o.f?.());log(o.f?.((1)));log(o.g?.(...[]).x);log(o.h?.i.j)',
    ['?. []', '?. i'],
  ],
  ['switch(2){case 1:log(1);case 2:case 3:log(3);break\ndefault:}', ['case case 1:log(1);', 'case default:']],
  ['l:for(x of[1])for(;;)continue l;while(0)log(1);do log(2);while(0)', ['loop log(1);']],
  ['try{log(1)}catch{log(2)}', ['catch {log(2)}']],
  ['f=(a=1,{b=2}={},g=()=>0)=>g.name+b;log(f(5))', ['default 1', 'function ()=>0']],
  ['class K{x=1;static y=2;idle(){return()=>1}}log(K.y)', ['default 1', 'function (){return()=>1}']],
  ['function f(){"use strict"\nlog(this)}f()', []],
  ['function*g(){log(1)\nyield\nlog(2)}g().next()', ['sequel log(2)']],
  ['function f(){for(;;)return 1;log(2)}log(f())', ['sequel log(2)']],
])('%s keeps its meaning, and misses %j', (code, expected) => {
  const { script, counters } = instrument(code);
  const counts = new Float64Array(counters);
  expect(logsOf(script.code, counts)).toEqual(logsOf(code));
  const missed = outermost(script.branches.filter(({ counter }) => !counts[counter]));
  expect(missed.map(({ kind, start, end }) => `${kind} ${code.slice(start, end)}`)).toEqual(expected);
});

test.each([
  ['(0,eval)(x)', ['an indirect `eval`']],
  ['new Worker(u)', ['a worker']],
  ['b.innerHTML="<p onclick=f()>"', ['markup']],
  ['b.setAttribute("onclick",s)', ['markup']],
  ['eval(x);new Function("a",s);f instanceof Function;s="<p>once = twice"', []],
])('%s runs uncounted code in %j', (code, places) => {
  expect(instrument(code).script.uncounted.map(({ place }) => place)).toEqual(places);
});
