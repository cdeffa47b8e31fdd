import { type DefaultTreeAdapterTypes as Html, parseFragment } from 'parse5';

/** Whether the parser would take the ampersand at the start of this text for a character reference. */
function startsReference(text: string): boolean {
  const [element] = parseFragment(`<a b="${text}">`).childNodes as Html.Element[];
  return element.attrs[0].value !== text;
}

function referenceTo(character: string, next: string): string {
  return `&#${character.charCodeAt(0)}${/[\d;]/.test(next) ? ';' : ''}`;
}

function escapeValue(value: string, special: RegExp): string {
  return value.replace(special, (character: string, at: number) => {
    const isHarmless = character === '&' && !startsReference(/^&[#\w]*[;=]?/.exec(value.slice(at))![0]);
    return isHarmless ? character : referenceTo(character, value.charAt(at + 1));
  });
}

/** An attribute in the fewest bytes that parse to the same name and value. */
export function shortestAttribute(name: string, value: string): string {
  if (value === '') return name;
  const forms = [
    escapeValue(value, /^["']|[&>\t\n\f\r ]/g),
    `"${escapeValue(value, /[&"\r]/g)}"`,
    `'${escapeValue(value, /[&'\r]/g)}'`,
  ];
  return `${name}=${forms.reduce((best, form) => (form.length < best.length ? form : best))}`;
}
