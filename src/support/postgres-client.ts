import { Client, type ClientConfig } from 'pg';
import type { ServerAddress } from './database-url';

/** A connected client that keeps what the URL asks for and `pg` itself doesn't check. */
export async function openPostgresClient(
  address: ServerAddress,
  config: ClientConfig,
): Promise<Client> {
  const client = new Client({
    ...config,
    ...address.options,
    ssl: address.options.ssl ?? false,
    application_name: 'freshet',
  });
  // Unheard, a dropped connection would end the thread. The next statement reports it.
  client.on('error', () => undefined);
  try {
    const refusals = address.requiresChannelBinding ? [refuseUnboundLogin(client)] : [];
    await Promise.race([...refusals, client.connect()]);
    if (address.schema !== undefined) await checkSchema(client, address.schema);
    return client;
  } catch (error) {
    await client.end();
    throw error;
  }
}

/** `pg` binds a login to the TLS connection if it can, and otherwise goes on without. */
function refuseUnboundLogin({ connection }: Client): Promise<never> {
  return new Promise((_resolve, reject) => {
    let isProven = false;
    const refuse = (): void => {
      reject(
        new Error(
          'the server offers no login with channel binding. Give the user a SCRAM password, or take channel_binding=require out of the URL',
        ),
      );
      // Before `pg` hears the request, so that no password is sent.
      connection.stream.destroy();
    };
    connection.prependListener('authenticationCleartextPassword', refuse);
    connection.prependListener('authenticationMD5Password', refuse);
    connection.prependListener('authenticationSASL', (offer: { mechanisms: string[] }) => {
      if (!offer.mechanisms.includes('SCRAM-SHA-256-PLUS')) refuse();
    });
    connection.prependListener('authenticationSASLFinal', () => (isProven = true));
    connection.prependListener('readyForQuery', () => isProven || refuse());
  });
}

/** A pooler may drop the option that sets the schema, and tables would then go to another. */
async function checkSchema(client: Client, schema: string): Promise<void> {
  const { rows } = await client.query<{ name: string | null }>('select current_schema() as name');
  if (rows[0]?.name === schema) return;
  throw new Error(
    `the schema ${schema} can't be used. Create it and grant it to this user. Behind a pooler, set the user's search_path instead of naming the schema in the URL`,
  );
}
