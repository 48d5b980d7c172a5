import type { Agent } from 'node:http';
import { getProxyForUrl } from 'proxy-from-env';

// To a proxy, these would mean its own machine.
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

const agents = new Map<string, Agent>();

/** Undefined unless `HTTP_PROXY` or `HTTPS_PROXY`, less `NO_PROXY`, names a proxy for the URL. */
export async function proxyAgentFor(url: URL): Promise<Agent | undefined> {
  const proxy = LOOPBACK.test(url.hostname) ? '' : getProxyForUrl(url.href);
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
