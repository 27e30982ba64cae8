import {
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CirclePause,
  CircleSlash,
  CircleX,
  Clock,
  Eye,
  GitMerge,
  LoaderCircle,
} from '@lucide/vue'
import type { Component } from 'vue'
import type { Iteration, Schemas, Stage, Task } from '@/api/types'

export type Status =
  | Stage['status']
  | Task['status']
  | Iteration['status']
  | Schemas['JobView']['status']
  | Schemas['CiResultView']['state']
  | Schemas['PullRequestView']['state']
  | Schemas['ProposalView']['status']
  | Schemas['ReceiptView']['status']
export type Tone = 'neutral' | 'accent' | 'info' | 'success' | 'warning' | 'danger'

export const STATUS_LOOKS: Record<Status, { tone: Tone; icon: Component }> = {
  locked: { tone: 'neutral', icon: CircleDashed },
  blocked: { tone: 'neutral', icon: CircleDashed },
  ready: { tone: 'neutral', icon: Circle },
  open: { tone: 'info', icon: CircleDot },
  working: { tone: 'info', icon: LoaderCircle },
  running: { tone: 'info', icon: LoaderCircle },
  waiting: { tone: 'neutral', icon: Clock },
  paused: { tone: 'warning', icon: CirclePause },
  in_review: { tone: 'warning', icon: Eye },
  approved: { tone: 'success', icon: CircleCheck },
  passed: { tone: 'success', icon: CircleCheck },
  done: { tone: 'success', icon: CircleCheck },
  delivered: { tone: 'success', icon: CircleCheck },
  merged: { tone: 'accent', icon: GitMerge },
  waived: { tone: 'neutral', icon: CircleMinus },
  failed: { tone: 'danger', icon: CircleX },
  cancelled: { tone: 'neutral', icon: CircleSlash },
  abandoned: { tone: 'neutral', icon: CircleSlash },
  pending: { tone: 'info', icon: Clock },
  skipped: { tone: 'neutral', icon: CircleMinus },
  ignored: { tone: 'neutral', icon: CircleMinus },
  closed: { tone: 'neutral', icon: CircleSlash },
  accepted: { tone: 'success', icon: CircleCheck },
  dismissed: { tone: 'neutral', icon: CircleSlash },
  withdrawn: { tone: 'neutral', icon: CircleMinus },
}
