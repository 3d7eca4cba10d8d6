interface Deadline {
  at: number;
  /** Rises with each one that is set. */
  order: number;
  /** null once it has rung or been cancelled. */
  run: (() => void) | null;
}

const isBefore = (one: Deadline, other: Deadline): boolean =>
  one.at < other.at || (one.at === other.at && one.order < other.order);

/** A binary heap, as a hall with a thousand links keeps thousands. Equal deadlines come in the order of their setting. */
export class Deadlines {
  private readonly heap: Deadline[] = [];
  private count = 0;

  get waiting(): number {
    return this.heap.filter(({ run }) => run).length;
  }

  /** The earliest that is still to ring. */
  get next(): Deadline | undefined {
    while (this.heap[0]?.run === null) this.dropFirst();
    return this.heap[0];
  }

  add(at: number, run: () => void): Deadline {
    const { heap } = this;
    const deadline = { at, order: this.count++, run };
    let index = heap.length;
    for (let parent = (index - 1) >> 1; index > 0 && isBefore(deadline, heap[parent]); parent = (index - 1) >> 1) {
      heap[index] = heap[parent];
      index = parent;
    }
    heap[index] = deadline;
    return deadline;
  }

  private dropFirst(): void {
    const { heap } = this;
    const last = heap.pop();
    if (!last || heap.length === 0) return;
    let index = 0;
    for (let child = 1; child < heap.length; child = 2 * index + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
      if (isBefore(last, heap[child])) break;
      heap[index] = heap[child];
      index = child;
    }
    heap[index] = last;
  }
}
