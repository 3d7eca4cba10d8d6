// Arithmetic on vectors of 32-bit floats, four at a time. A vector is its address, and a length is a multiple of 4.

/** The address of an element. */
export function at(vector: usize, index: i32): usize {
  return vector + 4 * index;
}

export function fill(target: usize, value: f32, length: i32): void {
  for (let index = 0; index < length; index += 4) v128.store(at(target, index), f32x4.splat(value));
}

export function addScaled(target: usize, source: usize, factor: f32, length: i32): void {
  for (let index = 0; index < length; index += 4) {
    const term = f32x4.mul(v128.load(at(source, index)), f32x4.splat(factor));
    v128.store(at(target, index), f32x4.add(v128.load(at(target, index)), term));
  }
}

export function dot(a: usize, b: usize, length: i32): f32 {
  let sums = f32x4.splat(0);
  for (let index = 0; index < length; index += 4) {
    sums = f32x4.add(sums, f32x4.mul(v128.load(at(a, index)), v128.load(at(b, index))));
  }
  const half = f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1);
  return half + f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3);
}

export function relu(vector: usize, length: i32): void {
  for (let index = 0; index < length; index += 4) {
    v128.store(at(vector, index), f32x4.pmax(v128.load(at(vector, index)), f32x4.splat(0)));
  }
}

/** Multiplies `input` by a matrix with a row for each of its elements. `width` is a multiple of 16. */
export function multiply(target: usize, input: usize, length: i32, matrix: usize, width: i32): void {
  for (let column = 0; column < width; column += 16) {
    // Four sums in registers, which do not wait for each other.
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let index = 0; index < length; index++) {
      const factor = v128.load32_splat(at(input, index));
      const row = at(matrix, index * width + column);
      a = f32x4.add(a, f32x4.mul(factor, v128.load(row)));
      b = f32x4.add(b, f32x4.mul(factor, v128.load(row, 16)));
      c = f32x4.add(c, f32x4.mul(factor, v128.load(row, 32)));
      d = f32x4.add(d, f32x4.mul(factor, v128.load(row, 48)));
    }
    v128.store(at(target, column), a);
    v128.store(at(target, column), b, 16);
    v128.store(at(target, column), c, 32);
    v128.store(at(target, column), d, 48);
  }
}
