/**
 * Keeps one large scratch object per thread from task to task, since fresh memory is slow to touch. The collector may
 * take it at any time between tasks, so nothing stays held once the work is done.
 */
export function reusable<Sizes extends number[], Scratch extends object>(
  make: (...sizes: Sizes) => Scratch,
): (...sizes: Sizes) => Scratch {
  let kept: { key: string; scratch: WeakRef<Scratch> } | undefined;
  return (...sizes) => {
    const key = sizes.join();
    const scratch = (kept?.key === key && kept.scratch.deref()) || make(...sizes);
    kept = { key, scratch: new WeakRef(scratch) };
    return scratch;
  };
}

/**
 * Gives a kernel that holds arrays of at least some capacity. V8 drops the checks on a closure's arrays as long as there
 * is only one such closure, so one of the usual capacity is kept for all that fits in it.
 */
export function sized<Kernel extends object>(
  usualCapacity: number,
  make: (capacity: number) => Kernel,
): (capacity: number) => Kernel {
  let usual: Kernel | undefined;
  return (capacity) => {
    if (capacity > usualCapacity) return make(capacity);
    usual ??= make(usualCapacity);
    return usual;
  };
}
