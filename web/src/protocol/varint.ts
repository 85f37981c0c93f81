/** Reads LEB128 numbers one after another. Arithmetic stands in for shifts, which stop at 32 bits. */
export function varints(bytes: Uint8Array): { unsigned(): number; signed(): number } {
  let offset = 0;
  function unsigned(): number {
    let value = 0;
    for (let weight = 1; offset < bytes.length; weight *= 128) {
      const byte = bytes[offset++];
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw new RangeError("the message ends inside a number");
  }
  return { unsigned, signed: () => unzigzag(unsigned()) };
}

/** Undoes zig-zag coding: 0, 1, 2, 3, … stand for 0, −1, 1, −2, … */
export function unzigzag(code: number): number {
  return code % 2 === 0 ? code / 2 : -(code + 1) / 2;
}
