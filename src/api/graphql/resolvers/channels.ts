import { Arg, Ctx, FieldResolver, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { Alert } from '../../../history/entities/alert';
import type { Context } from '../context';
import { AlertType } from '../types/alert';
import { ChannelType, DeliveryType } from '../types/channel';
import { RetryChannelPayload } from '../types/payloads';

@Resolver(() => AlertType)
export class ChannelResolver {
  @Query(() => [ChannelType], { description: 'The channels that alerts are sent to, by name.' })
  channels(@Ctx() { channels }: Context): Promise<ChannelType[]> {
    return channels.statuses();
  }

  @Mutation(() => RetryChannelPayload, {
    description: 'Has a failing channel make its next attempt now. `channels` tells how it went.',
  })
  async retryChannel(
    @Ctx() { channels }: Context,
    @Arg('channel', () => String, { description: "The channel's name." }) name: string,
  ): Promise<RetryChannelPayload> {
    if (await channels.retryNow(name)) return { userErrors: [] };
    const message = `There is no channel named '${name}'.`;
    return { userErrors: [{ code: 'INVALID_INPUT', message }] };
  }

  @FieldResolver(() => [DeliveryType], { description: 'One for each channel that it is for.' })
  deliveries(@Root() alert: Alert, @Ctx() { channels }: Context): Promise<DeliveryType[]> {
    return channels.deliveriesOf(alert);
  }
}
