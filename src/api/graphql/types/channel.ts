import { Field, Int, ObjectType } from 'type-graphql';
import type { ChannelState, DeliveryState } from '../../../alerts/delivery/status';
import { DateTime, describedEnum } from '../fields';
import { AlertKindType } from './alert';

const ChannelStateType = describedEnum<ChannelState>('ChannelState', 'How a channel stands.', {
  OK: 'Its last attempt succeeded, or it has had nothing to send.',
  DEGRADED: 'Its last message was refused for some of its recipients.',
  FAILING: 'Its last attempt failed. Its alerts are kept for it.',
  REMOVED: 'No running instance has it in its config, and it has alerts that it never got.',
});

const DeliveryStateType = describedEnum<DeliveryState>('DeliveryState', 'How far an alert got.', {
  PENDING: 'It will be in the next message.',
  HELD: 'It waits because its job flaps, or because the channel knows of the stale job upstream.',
  FAILING: 'It waits because the channel fails.',
  DELIVERED: 'The channel accepted it.',
  SUPERSEDED: 'Its job flapped, and another alert tells the channel how it stands.',
});

@ObjectType('Channel', { description: 'A place that alerts are sent to.' })
export class ChannelType {
  @Field(() => String, { description: 'Its name in the config.' }) name!: string;
  @Field(() => String, { description: '`webhook`, `slack`, `email` or `alertmanager`.' })
  type!: string;
  @Field(() => ChannelStateType, { description: 'How it stands.' }) state!: ChannelState;
  @Field(() => [String], { description: 'The jobs that it hears of; `*` stands for any text.' })
  jobs!: string[];
  @Field(() => [AlertKindType], { description: 'The kinds of alert that it takes.' })
  kinds!: string[];
  @Field(() => Int, { description: 'Alerts that it has yet to get.' }) pending!: number;
  @Field(() => String, { nullable: true, description: 'What went wrong in its last attempt.' })
  error!: string | null;
  @Field(() => Int, { description: 'Failed attempts in a row.' }) failures!: number;
  @Field(() => DateTime, { nullable: true, description: 'When the first of them was.' })
  failingSince!: number | null;
  @Field(() => DateTime, { nullable: true, description: 'When a failed message is tried again.' })
  retryAt!: number | null;
  @Field(() => DateTime, { nullable: true, description: 'When it last accepted a message.' })
  lastDeliveredAt!: number | null;
}

@ObjectType('Delivery', { description: "One alert's way to one channel." })
export class DeliveryType {
  @Field(() => String, { description: "The channel's name." }) channel!: string;
  @Field(() => DeliveryStateType, { description: 'How far it got.' }) state!: DeliveryState;
  @Field(() => DateTime, { nullable: true, description: 'When the channel accepted it.' })
  deliveredAt!: number | null;
  @Field(() => String, { nullable: true, description: 'Why the channel fails.' }) error!:
    string | null;
}
