import { Ctx, Field, ObjectType, Query, Resolver } from 'type-graphql';
import type { Role } from '../../../job/config';
import { requireRole } from '../../auth';
import type { Context } from '../context';
import { describedEnum } from '../fields';

const RoleType = describedEnum<Uppercase<Role>>('Role', 'What a token may do.', {
  PING: 'Report the runs of external jobs.',
  VIEWER: 'Read and subscribe.',
  ADMIN: 'Everything.',
});

@ObjectType('Caller', { description: 'The holder of a token.' })
class CallerType {
  @Field(() => String, { description: 'The name that the history records for it.' }) name!: string;
  @Field(() => RoleType, { description: 'What it may do.' }) role!: string;
}

@Resolver()
export class CallerResolver {
  @Query(() => CallerType, { description: 'Who the server takes the caller for.' })
  me(@Ctx() { caller }: Context): CallerType {
    const { name, role } = requireRole(caller, 'viewer');
    return { name, role: role.toUpperCase() };
  }
}
