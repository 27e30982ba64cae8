import { api, bodyOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import { useLive } from '@/live/useLive'

export type Proposal = Schemas['ProposalView']

export const isLeaders = ({ kind }: Proposal) => kind === 'plan' || kind === 'diagnosis'

export const useProposal = (id: () => string) =>
  useLive({
    key: id,
    load: (proposal_id) => bodyOf(api.GET('/api/proposals/{proposal_id}', { params: { path: { proposal_id } } })),
    when: (event) => event.type.startsWith('proposal.'),
  })
