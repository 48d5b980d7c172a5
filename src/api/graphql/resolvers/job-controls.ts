import { Arg, Ctx, Mutation, Resolver } from 'type-graphql';
import {
  pauseJob,
  resumeJob,
  retireJob,
  silenceJob,
  type JobAnswer,
} from '../../../scheduler/runs/controls';
import { actorOf, Note } from '../arguments';
import type { Context } from '../context';
import { DateTime } from '../fields';
import { JobPayload, payload, type Answered } from '../types/payloads';

const JobName = (): ReturnType<typeof Arg> =>
  Arg('job', () => String, { description: "The job's name." });

@Resolver()
export class JobControlResolver {
  @Mutation(() => JobPayload, {
    description: 'Skips its slots and holds back its `STALE` alert. It can still be run by hand.',
  })
  async pauseJob(
    @Ctx() context: Context,
    @JobName() job: string,
    @Note() note: string | null,
  ): Promise<Answered<JobAnswer>> {
    return payload(await pauseJob(context.history, job, actorOf(context, note)));
  }

  @Mutation(() => JobPayload, { description: 'Ends a pause or a retirement.' })
  async resumeJob(
    @Ctx() context: Context,
    @JobName() job: string,
    @Note() note: string | null,
  ): Promise<Answered<JobAnswer>> {
    return payload(await resumeJob(context.history, job, actorOf(context, note)));
  }

  @Mutation(() => JobPayload, {
    description:
      'Keeps its alerts from the channels. If it is stale at the end, they are told then.',
  })
  async silenceJob(
    @Ctx() context: Context,
    @JobName() job: string,
    @Arg('until', () => DateTime, {
      description: 'When the silence ends. A past time ends one now.',
    })
    until: number,
    @Note() note: string | null,
  ): Promise<Answered<JobAnswer>> {
    return payload(await silenceJob(context.history, job, until, actorOf(context, note)));
  }

  @Mutation(() => JobPayload, {
    description: 'Stops running and watching it, until it is resumed or its file is edited.',
  })
  async retireJob(
    @Ctx() context: Context,
    @JobName() job: string,
    @Note() note: string | null,
  ): Promise<Answered<JobAnswer>> {
    return payload(await retireJob(context.history, job, actorOf(context, note)));
  }
}
