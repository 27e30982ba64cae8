<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api, bodyOf } from '@/api/client'
import type { Stage } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import TextField from '@/components/TextField.vue'
import { useDraft } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import { stageName } from '@/features/stages/gates'
import { t } from '@/i18n'

const props = defineProps<{ stage: Stage; afterwards: (version: number) => void }>()
const { refresh } = useProject()
const asking = ref(false)
const [comment, discard] = useDraft(`reopen.${props.stage.id}`, () => '')

async function reopen() {
  const { stage, afterwards } = props
  const body = { comment: comment.value.trim() }
  const { version } = await bodyOf(
    api.POST('/api/stages/{stage_id}/reopen', { params: { path: { stage_id: stage.id } }, body }),
  )
  discard()
  afterwards(version + (body.comment ? 1 : 0))
  await refresh()
}
</script>

<template>
  <NButton @click="asking = true">{{ t('changes.reopen') }}</NButton>
  <ActionDialog
    v-if="asking"
    :title="t('changes.reopenNamed', { name: stageName(stage.number) })"
    :description="t('changes.effect')"
    :submit="comment.trim() ? t('changes.haveRevised') : t('changes.editMyself')"
    :perform="reopen"
    @close="asking = false"
  >
    <TextField v-model="comment" type="textarea" :label="t('stages.reject.comment')" :hint="t('changes.commentHint')" />
  </ActionDialog>
</template>
