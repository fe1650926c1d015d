import type { Service } from '#apps/cli/service.js';

export const WITH_METRICS = { KINMEM_METRICS_PORT: '0' };

/** The sum, over these processes, of the samples of that name that have those labels. Undefined if there are none. */
export async function metric(services: Service[], name: string, labels: Record<string, string | number> = {}) {
  const pages = await Promise.all(services.map(async ({ metricsUrl }) => (await fetch(metricsUrl!)).text()));
  const samples = pages
    .flatMap((page) => page.split('\n'))
    .filter((line) => line.split(/[{ ]/)[0] === `kinmem_${name}`)
    .filter((line) => Object.entries(labels).every(([label, value]) => line.includes(`${label}="${value}"`)));
  return samples.length ? samples.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0) : undefined;
}
