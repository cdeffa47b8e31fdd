export interface CounterSettings {
  readonly counters: number;
  /** Strings that the script may run as code, each with the instrumented text to run in its place. */
  readonly strings: readonly (readonly [text: string, code: string])[];
}

export interface Counters {
  /** What instrumented code sees: the work of each branch, and a way to trade a string for its instrumented text. */
  readonly counts: Float64Array & { readonly swap: <Text>(text: Text) => Text | string };
  readonly read: () => { work: number; branchesRun: number };
  readonly strings: {
    /** The indices of the known strings that were run. */
    readonly stringsRun: number[];
    /** The first few other strings that were run, and whether there were more. */
    readonly madeTexts: string[];
    madeMoreTexts: boolean;
  };
}

export function createCounters(settings: CounterSettings): Counters {
  const MAX_MADE_TEXTS = 200;
  const COMPILING_WORK = 5000;
  const counts = new Float64Array(settings.counters);
  const indices = new Map(settings.strings.map(([text], index) => [text, index]));
  const strings: Counters['strings'] = { stringsRun: [], madeTexts: [], madeMoreTexts: false };
  let compiling = 0;

  function swap<Text>(text: Text): Text | string {
    if (typeof text !== 'string') return text;
    compiling += COMPILING_WORK + text.length * 10;
    const index = indices.get(text);
    if (index !== undefined) {
      if (!strings.stringsRun.includes(index)) strings.stringsRun.push(index);
      return `${settings.strings[index][1]}\n//# sourceURL=code-string`;
    }
    if (strings.madeTexts.length === MAX_MADE_TEXTS) strings.madeMoreTexts = true;
    else if (!strings.madeTexts.includes(text)) strings.madeTexts.push(text);
    return text;
  }

  function read(): { work: number; branchesRun: number } {
    let [work, branchesRun] = [compiling, 0];
    for (let index = 0; index < counts.length; index++) {
      work += counts[index];
      if (counts[index]) branchesRun++;
    }
    return { work, branchesRun };
  }

  return { counts: Object.assign(counts, { swap }), read, strings };
}
