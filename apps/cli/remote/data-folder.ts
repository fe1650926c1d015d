import envPaths from 'env-paths';

/** For secrets. They go with the user's data, since people often keep their configuration in a repository. */
export const dataFolder = () => envPaths('kinmem', { suffix: '' }).data;
