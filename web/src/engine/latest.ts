/**
 * Wraps slow work so that one job runs at a time, and only the newest waits its turn. A job that is
 * overtaken before it starts gives null.
 */
export function onlyLatest<Job, Result>(
  work: (job: Job) => Promise<Result>,
): (job: Job) => Promise<Result | null> {
  let running: Promise<unknown> = Promise.resolve();
  let newest = 0;
  return (job) => {
    const ticket = ++newest;
    const result = running.then(() => (ticket === newest ? work(job) : null));
    running = result.catch(() => null);
    return result;
  };
}
