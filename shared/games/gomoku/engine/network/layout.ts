// The sizes of the network's layers, and where their weights are in one array. AssemblyScript reads this file too.

/** Weights, and the features of points and lines, are whole multiples of 1 / `ONE`. */
export const ONE = 128;

/** How many features a point adds to the sum over the board, and to the sum over each of its lines. */
export const POINT = 16;
export const LINK = 8;
/** The width of the layer that scores a move. */
export const MOVE = 16;
/** Both sums, for the side to move and then for the other. */
export const INPUTS = 2 * (POINT + LINK);
export const HIDDEN = 32;

// A row of either table begins with its terms for `POINT`, `LINK` and `MOVE`.
export const LINK_TERMS = POINT;
export const MOVE_TERMS = LINK_TERMS + LINK;
export const THREAT_ROW = MOVE_TERMS + MOVE;
// A row for patterns goes on with what concerns its own line alone: a term for the link, and weights for the policy.
export const ALONG_TERMS = THREAT_ROW;
export const LINE_WEIGHTS = ALONG_TERMS + LINK;
export const PATTERN_ROW = LINE_WEIGHTS + 2 * LINK;

export const PATTERN_CODES = 16;
export const THREAT_CODES = 12;
/** Points are told apart by their distance from a recent move, across and down, up to this. */
export const FAR = 5;
export const OFFSETS = (FAR + 1) * (FAR + 1);

/** A row for each pair of patterns: one side's and the other's, along one line through a point. */
export const PATTERN_TABLE = 0;
/** A row for each pair of threats. */
export const THREAT_TABLE = PATTERN_TABLE + PATTERN_CODES * PATTERN_CODES * PATTERN_ROW;
/** A row of `MOVE` for each offset from the last move, and from the one before. */
export const NEARNESS_TABLE = THREAT_TABLE + THREAT_CODES * THREAT_CODES * THREAT_ROW;
export const HIDDEN_BIASES = NEARNESS_TABLE + 2 * OFFSETS * MOVE;
export const HIDDEN_WEIGHTS = HIDDEN_BIASES + HIDDEN;
export const VALUE_WEIGHTS = HIDDEN_WEIGHTS + INPUTS * HIDDEN;
/** From the hidden layer to the layer that scores a move. */
export const CONTEXT_WEIGHTS = VALUE_WEIGHTS + HIDDEN;
export const POLICY_WEIGHTS = CONTEXT_WEIGHTS + HIDDEN * MOVE;
export const ROLE_WEIGHTS = POLICY_WEIGHTS + MOVE;

/** Each role has all of the above for itself. A side is free, or is Black under Renju, or is White under Renju. */
export const ROLES = 3;
export const WEIGHTS = ROLES * ROLE_WEIGHTS;
