/** The keys of tasks or requirements, as people type a list of them. */
export const keysIn = (text: string) => text.split(/[\s,，、]+/).filter(Boolean)
