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
