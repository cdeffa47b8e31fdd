export const integerOf = (text: string): number => {
  const digits = text.replace(/u$/i, '');
  return /^0\d/.test(digits) ? Number(`0o${digits}`) : Number(digits);
};

/** The largest mantissa that takes another digit within 32 bits. */
const LARGEST_OPEN_MANTISSA = 429_496_728;

/** Browsers' compilers read no more digits than fit in 32 bits, which can decide a float's last bit. */
export function floatOf(text: string): number {
  const [digits, exponent = '0'] = text.replace(/f$/i, '').split(/e/i);
  let mantissa = 0;
  const kept = digits.replace(/\d/g, (digit) => {
    if (mantissa > LARGEST_OPEN_MANTISSA) return '0';
    mantissa = mantissa * 10 + Number(digit);
    return digit;
  });
  return Math.fround(Number(`${kept}e${exponent}`));
}
