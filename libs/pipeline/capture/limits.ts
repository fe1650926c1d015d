// What one request may bring, whichever way it comes in.

export const REQUEST_BYTES = 4 * 1024 * 1024;
export const MOST_MESSAGES = 500;
export const LONGEST_SPEAKER = 200;
