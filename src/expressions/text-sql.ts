/** What JavaScript's `trim` removes. */
const WHITE_SPACE =
  "\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";

export const trimmedSql = (text: string): string => `TRIM(BOTH '${WHITE_SPACE}' FROM ${text})`;

/** A number as people write it, once rid of its ornaments, in the form that a cast takes. */
export const plainDigitsSql = (text: string): string => `replace(translate(${text}, ',−()', '.--'), '%', 'e-2')`;
