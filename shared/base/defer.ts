const tasks: (() => void)[] = [];
let scheduled = false;

function drain(): void {
  try {
    for (let task = tasks.shift(); task; task = tasks.shift()) task();
  } finally {
    scheduled = false;
    if (tasks.length > 0) schedule();
  }
}

function schedule(): void {
  scheduled = true;
  void Promise.resolve().then(drain);
}

/**
 * Queues a delivery, so that no callback re-enters its caller. Tasks run in order once the present callback has
 * returned, and before the next datagram or timer.
 */
export function defer(task: () => void): void {
  tasks.push(task);
  if (!scheduled) schedule();
}

/** A function that defers `task`, once however often it is called before then. */
export function coalesced(task: () => void): () => void {
  let queued = false;
  return () => {
    if (queued) return;
    queued = true;
    defer(() => {
      queued = false;
      task();
    });
  };
}
