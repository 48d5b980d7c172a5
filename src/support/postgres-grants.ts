// Freshet's own tables hold copies of rows, and all that it believes of them. Default privileges, a
// GRANT ON ALL TABLES and a restore each open them to other roles, so those rights are taken back
// whenever a store is opened to write.
import { listed } from './words';

/** The `grantee` of `aclexplode`, as GRANT takes it. */
export const GRANTEE = "CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END";

/** A role that may replicate can read every row anyway, and its subscriber's first copy needs SELECT. */
export const CANNOT_REPLICATE =
  'grantee NOT IN (SELECT oid FROM pg_roles WHERE rolreplication AND NOT rolsuper)';

/** Ends a SELECT of the rights that others get on a table that this role creates. */
export const DEFAULT_GRANTS = `FROM pg_default_acl, aclexplode(defaclacl)
  WHERE defaclobjtype = 'r' AND pg_get_userbyid(defaclrole) = current_user AND grantee <> defaclrole
  AND defaclnamespace IN (0, (SELECT oid FROM pg_namespace WHERE nspname = current_schema()))`;

/**
 * Gives the statements that would close them, and whether this role owns the tables. One that doesn't
 * keeps the rights that it has through its groups.
 */
const OPEN_GRANTS = `SELECT format('REVOKE ALL ON %s FROM %s CASCADE',
    string_agg(DISTINCT format('%I.%I', current_schema(), relname), ', '),
    ${GRANTEE}) AS statement, owned::text, ${GRANTEE} AS role
  FROM pg_class c,
  LATERAL (SELECT pg_get_userbyid(relowner) = current_user
    OR (pg_has_role(relowner, 'USAGE') AND current_setting('is_superuser') = 'off')) o (owned),
  LATERAL (SELECT (aclexplode(relacl)).grantee
    UNION SELECT (aclexplode(attacl)).grantee FROM pg_attribute WHERE attrelid = c.oid) g
  WHERE relname >= 'freshet_' AND relname < 'freshet\`' AND relkind IN ('r', 'S')
    AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
    AND grantee <> relowner AND ${CANNOT_REPLICATE}
    AND (owned OR grantee = 0 OR NOT pg_has_role(grantee, 'USAGE') OR current_setting('is_superuser') = 'on')
  GROUP BY grantee, owned ORDER BY 1`;

/** Runs one statement, and gives each row's values in order. */
type Query = (statement: string) => Promise<unknown[][]>;

export interface OpenGrant {
  role: string;
  statement: string;
  /** Freshet may run it. */
  owned: boolean;
}

export async function openGrants(query: Query): Promise<OpenGrant[]> {
  const rows = await query(OPEN_GRANTS);
  return rows.map(([statement, owned, role]) => ({
    role: String(role),
    statement: String(statement),
    owned: owned === 'true',
  }));
}

/** Outside a transaction. Gives words for the log, if any were open. */
export async function closeGrants(query: Query): Promise<string | undefined> {
  const open = await openGrants(query);
  if (open.length === 0) return undefined;
  // It fails if another instance does the same at the same moment, so only the result counts.
  for (const { statement, owned } of open) if (owned) await query(statement).catch(() => undefined);
  const left = await openGrants(query);
  if (left.length > 0) return warningOn(left);
  return `Freshet's own tables hold copies of your rows, so it has taken back the rights of ${listed(open.map(({ role }) => role))} on them. For backups, give a role pg_read_all_data.`;
}

export const warningOn = (open: readonly OpenGrant[]): string =>
  `Other roles have rights on Freshet's own tables, which hold copies of your rows, and Freshet can't take them back. As the tables' owner, run: ${open.map(({ statement }) => `${statement};`).join(' ')}`;
