<script setup lang="ts">
import { Pencil, Trash2 } from '@lucide/vue'
import { ref } from 'vue'
import IconButton from '@/components/IconButton.vue'
import TextField from '@/components/TextField.vue'
import ActionDialog from '@/components/ActionDialog.vue'
import { t } from '@/i18n'
import RemarkCard from './RemarkCard.vue'
import { useFeedback, type DraftRemark } from './useFeedback'

const feedback = useFeedback()
const edited = ref<DraftRemark>()

/** Closing the dialog in any way keeps what was typed. */
async function keep() {
  feedback.draft.remarks = feedback.written
  edited.value = undefined
}

function add(remark: DraftRemark) {
  feedback.draft.remarks.push(remark)
  edited.value = remark
}

defineExpose({ add })
</script>

<template>
  <section class="stack" :aria-label="t('stages.remarks.title')">
    <h2>{{ t('stages.remarks.title') }}</h2>
    <RemarkCard v-for="(remark, index) in feedback.written" :key="index" class="panel" :remark>
      <IconButton :icon="Pencil" :label="t('stages.remarks.edit')" @click="edited = remark" />
      <IconButton :icon="Trash2" :label="t('stages.remarks.delete')" @click="feedback.remove(remark)" />
    </RemarkCard>
    <p class="muted">{{ feedback.written.length ? t('stages.remarks.unsent') : t('stages.remarks.none') }}</p>
    <ActionDialog
      v-if="edited"
      :title="t('stages.remarks.dialog')"
      :submit="t('stages.remarks.keep')"
      :perform="keep"
      :disabled="!edited.text.trim()"
      @close="keep"
    >
      <RemarkCard :remark="{ quote: edited.quote }" />
      <TextField v-model="edited.text" type="textarea" :label="t('stages.remarks.comment')" />
    </ActionDialog>
  </section>
</template>

<style scoped>
.panel {
  padding: 8px 4px 8px 10px;
}
</style>
