import dagre from '@dagrejs/dagre'
import type { Task } from '@/api/types'

export interface GraphTask {
  key: string
  title: string
  depends_on?: readonly string[]
  status?: Task['status']
}

export const NODE = { width: 200, height: 72 }

/** The keys of the longest chain of work that is left, or of all the work once none is. */
export function criticalPath(tasks: readonly GraphTask[]): string[] {
  const wanted = tasks.filter(({ status }) => status !== 'cancelled')
  const left = wanted.filter(({ status }) => status !== 'merged')
  const byKey = new Map((left.length ? left : wanted).map((task) => [task.key, task]))
  const chains = new Map<string, string[]>()

  function longest(keys: readonly string[]): string[] {
    return keys.map(chainTo).reduce((best, chain) => (chain.length > best.length ? chain : best), [])
  }

  function chainTo(key: string): string[] {
    const task = byKey.get(key)
    if (task && !chains.has(key)) {
      chains.set(key, []) // A plan that is being edited may have a cycle.
      chains.set(key, [...longest(task.depends_on ?? []), key])
    }
    return chains.get(key) ?? []
  }

  const path = longest([...byKey.keys()])
  return path.length > 1 ? path : []
}

export function dependencyEdges(tasks: readonly GraphTask[]): [source: string, target: string][] {
  const keys = new Set(tasks.map(({ key }) => key))
  return tasks.flatMap(({ key, depends_on }) =>
    [...new Set(depends_on)].filter((under) => keys.has(under)).map((under): [string, string] => [under, key]),
  )
}

export function layOut(keys: string[], edges: [string, string][]): Map<string, { x: number; y: number }> {
  const graph = new dagre.graphlib.Graph()
  graph.setGraph({ rankdir: 'LR', nodesep: 16, ranksep: 48, ranker: 'tight-tree' })
  for (const key of keys) graph.setNode(key, { ...NODE })
  for (const [source, target] of edges) graph.setEdge(source, target, {})
  dagre.layout(graph)
  return new Map(keys.map((key) => [key, { x: graph.node(key).x, y: graph.node(key).y }]))
}
