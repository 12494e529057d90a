/**
 * What `pending` gives, or undefined if it is not there in time.
 * @template Result
 * @param {number} milliseconds
 * @param {Promise<Result>} pending It never rejects.
 * @returns {Promise<Result | undefined>}
 */
export const within = (milliseconds, pending) =>
  new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    pending.then(resolve).finally(() => clearTimeout(timer));
  });
