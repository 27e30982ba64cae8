import type { components } from './schema'

export type Schemas = components['schemas']
export type Problem = Schemas['Problem']
export type User = Schemas['UserView']
export type Project = Schemas['ProjectView']
export type Iteration = Schemas['IterationView']
export type Stage = Schemas['StageView']
export type Task = Schemas['TaskView']
export type LoggedEvent = Schemas['EventView']
export type LiveFrame = Schemas['LiveView']
