import type { Agent } from 'node:http';
import { BlockList, isIP } from 'node:net';

// To a proxy, these would mean its own machine.
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

const agents = new Map<string, Agent>();

export async function proxyAgentFor(url: URL): Promise<Agent | undefined> {
  const proxy = proxyFor(url, process.env);
  if (!proxy) return undefined;
  const route = `${url.protocol} ${proxy}`;
  if (!agents.has(route)) {
    const ProxyAgent =
      url.protocol === 'https:'
        ? (await import('https-proxy-agent')).HttpsProxyAgent
        : (await import('http-proxy-agent')).HttpProxyAgent;
    agents.set(route, new ProxyAgent(proxy, { keepAlive: true }));
  }
  return agents.get(route);
}

/** Undefined unless `HTTP_PROXY` or `HTTPS_PROXY`, less `NO_PROXY`, names a proxy for the URL. */
export function proxyFor(url: URL, environment: NodeJS.ProcessEnv): string | undefined {
  const values = (...names: string[]): string[] =>
    names.flatMap((name) => environment[name] || environment[name.toUpperCase()] || []);
  const scheme = url.protocol.slice(0, -1);
  const own = `${scheme}_proxy`;
  const [proxy] = values(`npm_config_${own}`, own, 'npm_config_proxy', 'all_proxy');
  if (!proxy || LOOPBACK.test(url.hostname)) return undefined;
  const exempt = values('npm_config_no_proxy', 'npm_config_noproxy', 'no_proxy')
    .join()
    .toLowerCase();
  if (exempt.split(/[\s,]+/).some((entry) => entry !== '' && covers(entry, url))) return undefined;
  return proxy.includes('://') ? proxy : `${scheme}://${proxy}`;
}

/**
 * As curl reads `NO_PROXY`: a name covers its subdomains, an address may be a network such as
 * `10.0.0.0/8`, and `*` is every host. Beyond curl, an entry may start with `*.` or end in a port.
 */
function covers(entry: string, { hostname, port, protocol }: URL): boolean {
  const [, place = entry, onPort] = /^([^:]+|\[.+\]):(\d+)$/.exec(entry) ?? [];
  if (onPort && onPort !== (port || (protocol === 'https:' ? '443' : '80'))) return false;
  if (place === '*') return true;
  const bare = (name: string): string => name.replace(/^\*?\.|^\*|\.$|[[\]]/g, '');
  const host = bare(hostname);
  const [name = '', bits] = bare(place).split('/');
  const version = isIP(host);
  if (version === 0) return `.${host}`.endsWith(`.${name}`);
  const length = version === 4 ? 32 : 128;
  const prefix = Number(bits || length);
  if (isIP(name) !== version || !(Number.isInteger(prefix) && prefix >= 0 && prefix <= length))
    return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const network = new BlockList();
  network.addSubnet(name, prefix, family);
  return network.check(host, family);
}
