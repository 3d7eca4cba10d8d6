import type { World } from '../../shared/base/world';
import { Endpoint, type Send } from '../../shared/link/endpoint';
import { CAPABILITIES } from '../../shared/protocol/capabilities';

/** An endpoint that only dials, with a new identity unless it is given one. */
export function diallingEndpoint(
  world: World,
  send: Send,
  { id = world.token(8), secret = world.token(16) } = {},
): Endpoint {
  return new Endpoint(world, { id, secret, node: id, capabilities: CAPABILITIES }, send, (link) => link.end());
}
