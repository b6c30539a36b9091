// AssemblyScript: the inner loops of dense linear algebra, two doubles at a time.
// Vectors and matrices are byte addresses; lengths, strides and steps count doubles.
export { euclideanDistances } from "./distances";
export { fusedAddScaled, fusedDot } from "./fused";
export { addProduct, addVectorProduct } from "./products";
export { updateAndAccumulate, updateAndDot, updateSymmetric } from "./reductions";
export { rotateColumns } from "./rotations";
export { measureGaps, sumSecularTerms, takeRoot } from "./secular";
export { addExtended } from "./sums";
export { substitute } from "./triangular";
export { addScaled, divideInto, dot, multiplyElements, scale } from "./vectors";
