// Loaded into the service before all else. Whatever address a generated request holds, it can connect only to the mock.
import dns from 'node:dns';
import { syncBuiltinESMExports } from 'node:module';
import { isIP, Socket } from 'node:net';

const mock = new URL(process.env.FUZZ_MOCK_URL);

function stop(target) {
  console.error(`The service was about to reach ${target}, which is not the mock.`);
  process.exit(1);
}

// oxlint-disable-next-line typescript/unbound-method
const { connect } = Socket.prototype;
Socket.prototype.connect = function (...given) {
  const [{ host, port }] = given.flat();
  if (host !== mock.hostname || String(port) !== mock.port) stop(`${host}:${port}`);
  return connect.apply(this, given);
};

for (const resolver of [dns, dns.promises]) {
  const { lookup } = resolver;
  resolver.lookup = (name, ...rest) => (isIP(name) ? lookup(name, ...rest) : stop(name));
}
syncBuiltinESMExports();
