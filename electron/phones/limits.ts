/** What one listener allows; docs/reference/protocol.md has the same table. */
export const LIMITS = {
  connections: 600,
  /** High, because a whole classroom behind one router has one address. */
  connectionsPerHost: 100,
  newConnectionsPerHost: { burst: 300, perSecond: 20 },
  /** The burst is large because a phone that catches up with a game acknowledges each of its events. */
  frames: { burst: 2000, perSecond: 200 },
  /** Until a request is answered or becomes a WebSocket, and then between two frames. */
  idleMs: 10_000,
  /** Past this, datagrams to a phone are dropped. Its link sends them again. */
  unsentBytes: 256 * 1024,
};
