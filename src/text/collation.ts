// Text order of the Unicode Collation Algorithm (UTS #10), which GNU R gets from ICU in en_US.UTF-8.

/** ASCII in collation order. Capitals tie with small letters until nothing else differs. */
const ASCII_ORDER = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

/** Primary weights; 0 marks the control characters, which only ICU handles. */
const WEIGHTS = Uint8Array.from(
  { length: 128 },
  (_, code) => ASCII_ORDER.indexOf(String.fromCharCode(code).toLowerCase()) + 1,
);

let collator: Intl.Collator | undefined;

function compareWithIcu(a: string, b: string): number {
  collator ??= new Intl.Collator("en-US");
  return collator.compare(a, b);
}

/** Negative, zero or positive as `a` sorts before, with or after `b`, whatever the host's locale. */
export function compareText(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  let caseOrder = 0;
  for (let index = 0; index < shared; index++) {
    const left = a.charCodeAt(index);
    const right = b.charCodeAt(index);
    if ((left | right) > 127) return compareWithIcu(a, b);
    if (left === right) continue;
    const leftWeight = WEIGHTS[left];
    const rightWeight = WEIGHTS[right];
    if (leftWeight === 0 || rightWeight === 0) return compareWithIcu(a, b);
    if (leftWeight !== rightWeight) return leftWeight - rightWeight;
    if (caseOrder === 0) caseOrder = right - left;
  }
  if (a.length === b.length) return caseOrder;
  const next = (a.length > shared ? a : b).charCodeAt(shared);
  return next > 127 || WEIGHTS[next] === 0 ? compareWithIcu(a, b) : a.length - b.length;
}
