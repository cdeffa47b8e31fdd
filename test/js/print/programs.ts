import type { Random } from '../../../src/base/random.ts';

/** Fills each `E` of a random template with an expression, each `S` with a statement, and each `#` with a new number. */
function generator(random: Random, grammar: Record<string, { leaves: string[]; forms: string[]; wrap: string }>) {
  let serial = 0;
  const make = (kind: string, depth: number): string => {
    const { leaves, forms, wrap } = grammar[kind];
    const from = depth <= 0 || random.chance(0.15) ? leaves : forms;
    const number = String(++serial);
    const filled = from[random.below(from.length)].replace(/[ES#]/g, (hole) =>
      hole === '#' ? number : make(hole, hole === kind ? depth - 1 : random.below(3)),
    );
    return wrap.replace('@', () => filled);
  };
  return make;
}

const BINARY = '?? || && | ^ & == !== < > >= in instanceof << >>> + - + - / % **'.split(' ');

/** A random expression in every kind of place, with parentheses around each part. It is for parsing, never running. */
export function randomSyntax(random: Random): string {
  const leaves = [
    'a',
    'b',
    'let',
    'async',
    '7',
    '.5',
    '1e21',
    '2n',
    '"s"',
    '/r/',
    '/r/g',
    'this',
    'null',
    '{}',
    '[,]',
    'a++',
    'a--',
    '--a',
    '++a',
  ];
  const forms = [
    ...BINARY.map((operator) => `E ${operator} E`),
    ...['-', '+', '!', '~', 'typeof', 'void', '-', '+', '!'].map((operator) => `${operator} E`),
    'E?E:E',
    'E,E',
    'a=E',
    'a**=E',
    'a??=E',
    'E.p=E',
    '{a,b:[c=E,...d]}=E',
    '[a,,]=E',
    'E.p',
    'E[-E]',
    'E?.p',
    'E?.p.q(E)',
    'E?.(E)',
    'E?.[-E]',
    'E(E,...E)',
    'E()',
    'new E',
    'new E(E)',
    'E`\\u${E}`',
    '`a${E}$${E}`',
    'E.p++',
    '--E.p',
    'delete E.p',
    'import(E)',
    'x=>E',
    'async x=>E',
    '(x=E,...y)=>E',
    'function(){}',
    'async function*n(){yield E,(yield*E)+(await E)**2,yield}',
    '{p:E,[E]:E,...E,get g(){},async*1(){}}',
    'class extends E{static p=E;get;*m(){super.m}static{}"a b"}',
    '[E,,E]',
  ];
  const places = [
    'E.q',
    'E',
    'for(E;;);',
    'for(var v=E;;);',
    'for(E.p of E);',
    'for(E[0] in E);',
    'switch(E){case E:}',
    'throw E',
  ];
  const make = generator(random, {
    E: { leaves, forms, wrap: '(@)' },
    S: { leaves: places, forms: places, wrap: '@' },
  });
  const source = random.chance(0.5) ? make('E', 4) : make('S', 0);
  // A class is strict code, where `let` is no name.
  return source.includes('class') ? source.replaceAll('(let)', '(b)') : source;
}

/** A random program whose calls of `f` show what ran, and in what order. `f` gives a bit, and in the end only 0. */
export function randomProgram(random: Random): string {
  const make = generator(random, {
    E: {
      wrap: '(@)',
      leaves: [
        'f(#)',
        'f(#,x_)',
        'x_=f(#)',
        'y_++',
        '--x_',
        'f(#,y_*x_,1000)',
        'f("\'\\x01",true)',
        'f({x:x_,y_:y_}.y_)',
        'f(x_- -y_)',
      ],
      forms: [
        'E&&E',
        'E||E',
        'E,E',
        'E?E:E',
        '!E',
        '"a"in{a:E}',
        'function(){f(#)}()',
        '(()=>{E;return E})()',
        'y_=E',
        'y_=x_=E',
        'pick(f(#),(0,f)(#))',
      ],
    },
    S: {
      wrap: '@',
      leaves: [
        'E;',
        'E;',
        'E;',
        ';',
        'var v=E;',
        'if(f(#))break;',
        'if(f(#))continue;',
        'if(!f(#))continue outer;',
        'if(f(#)&&f(#))return E;',
      ],
      forms: [
        '{S S}',
        '{S S S}',
        '{E;E;S E;}',
        'if(E)S',
        'if(E){S}else S',
        'if(!E){S S}else{S S}',
        'while(f(#))S',
        'for(E;f(#);E){S E;}',
        'for(;f(#);){S S E;}',
        'm#:for(E;f(#);E){if(f(#))continue m#;S}',
        'for(;f(#);E,E)S',
        'for(;f(#);f(y_)){let y_=#;S}',
        'for(var w=0;f(#);){S}',
        'do S while(f(#));',
        'for(k in{a:E,b:1})S',
        'for(k of[E,2])S',
        'l#:{S if(f(#))break l#;S}',
        '{let x_=#;S f(x_)}',
        'for(;f(#);){let y_=#;S f(y_)}',
        'for(let i=0;i<2;i++){S later.push(()=>i);i+=f(#)}',
        'with({x:E})S',
        'switch(E){case 0:S S case 1:S default:S}',
        'try{S if(f(#))throw E}catch(e_){f(e_);S}finally{E}',
      ],
    },
  });
  const body = Array.from({ length: 3 }, () => make('S', 3)).join('');
  return `var x_=1,y_=2,later=[];f(function(){outer:for(var turn=0;turn<3;turn++){${body}}}());f(x_,y_,later.map(get=>get()))`;
}

/** The names that `randomProgram` fixes, which its slots must avoid. */
export const FIXED_NAMES = [...'fvwkix'];

export function trace(code: string): string {
  const calls: unknown[] = [];
  const f = (...given: unknown[]) =>
    calls.push(given) < 300 && Math.imul(calls.length ** 2, 0x9e3779b1) >>> 30 ? 1 : 0;
  new Function('f', `var k;${code}`)(f);
  return JSON.stringify(calls);
}
