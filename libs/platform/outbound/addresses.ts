import { isIP, isIPv6 } from 'node:net';
import ipaddr from 'ipaddr.js';
import { StartError } from '../config.js';

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
/** Azure serves each machine's own configuration from this address, although it lies in a public range. */
const AZURE_PLATFORM = '168.63.129.16';

/** IPv6 forms that wrap an IPv4 address (mapped, NAT64, 6to4, Teredo) never count, whichever one they wrap. */
export function isPublicAddress(address: string): boolean {
  if (!isIP(address) || address.includes('%') || address === AZURE_PLATFORM) return false;
  if (!isIPv6(address)) return ipaddr.IPv4.parse(address).range() === 'unicast';
  const parsed = ipaddr.IPv6.parse(address);
  return parsed.range() === 'unicast' && parsed.match(GLOBAL_IPV6);
}

/** The URL parser has already rewritten decimal, octal, hexadecimal and short addresses in their usual form. */
function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, '');
}

function canonicalHost(host: string): string | null {
  // With a port of its own, or anything else after the name, this does not parse.
  const url = URL.parse(`http://${isIPv6(host) ? `[${host}]` : host}:1`);
  return url && hostOf(url);
}

/** Where a URL that a tenant chose may lead: to public addresses, and to the hosts that the operator allows. */
export class AddressPolicy {
  private readonly allowed = new Set<string | null>();

  constructor(allowedHosts: string[]) {
    for (const entry of allowedHosts) {
      const host = canonicalHost(entry);
      if (!host) throw new StartError(`KINMEM_WEBHOOK_ALLOW_HOSTS: ${entry} is not a host name or address alone`);
      this.allowed.add(host);
    }
  }

  /** What the URL alone shows to be wrong with it, or null. A name is judged again by what it resolves to. */
  objectionTo(url: URL): string | null {
    if (url.protocol !== 'http:' && url.protocol !== 'https:') return 'must begin with http:// or https://';
    if (url.username || url.password) return 'must not hold a user name or password';
    const host = hostOf(url);
    const local = isIP(host) ? !isPublicAddress(host) : /(^|\.)localhost$/.test(host);
    return local && !this.allowed.has(host)
      ? `${host} is not a public address; the operator can allow it in KINMEM_WEBHOOK_ALLOW_HOSTS`
      : null;
  }

  isListed(url: URL): boolean {
    return this.allowed.has(hostOf(url));
  }

  mayConnect(url: URL, address: string): boolean {
    return isPublicAddress(address) || this.isListed(url) || this.allowed.has(canonicalHost(address));
  }
}
