import { basename } from 'node:path';
import { WEIGHTS } from '#libs/pipeline/recall/weights.js';
import { loadCases, recall } from '../recall/measures.mjs';
import { Vectors } from '../recall/vectors.mjs';
import { mem0Messages, readSet } from './corpus.mjs';
import { startMem0 } from './processes.mjs';

const DATABASE = 'mem0_quality';

/** Evidence recall@10 of both, for each set. Nothing here is timed, so each text is embedded once and kept. */
export async function measureQuality(servers, files, vectorsFile) {
  await servers.create(DATABASE);
  const mem0 = await startMem0(servers.folder, { DATABASE_URL: servers.url(DATABASE), VECTORS_FILE: vectorsFile });
  const figures = [];
  for (const file of files) {
    const shares = [];
    for (const history of readSet(file)) {
      await servers.using(DATABASE, (client) => client.query('TRUNCATE memories'));
      shares.push(...(await sharesFound(mem0, history)));
    }
    const vectors = new Vectors(vectorsFile);
    const { questions } = await loadCases(readSet(file), vectors).finally(() => vectors.close());
    const set = basename(file, '.jsonl');
    const theirs = (100 * shares.reduce((sum, share) => sum + share)) / shares.length;
    figures.push({ set, kinmem: recall(questions, WEIGHTS), mem0: theirs });
    console.error(`Measured recall on ${set}`);
  }
  await mem0.stop();
  return figures;
}

/** For each question, the share of its evidence among mem0's first ten results. */
async function sharesFound(mem0, { sessions, questions }) {
  await mem0.call('/add', { user_id: 'user', messages: mem0Messages(sessions) });
  const shares = [];
  for (const { question, evidence } of questions) {
    const { results } = await mem0.call('/search', { user_id: 'user', query: question, limit: 10 });
    const found = new Set(results.map(({ metadata }) => metadata.message));
    shares.push(evidence.filter((id) => found.has(id)).length / evidence.length);
  }
  return shares;
}
