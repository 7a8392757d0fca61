// Streamlit calls this on every rerun and theme change. The stage is made once for each element.

const stages = new WeakMap();

async function start(parent, config) {
  const { Stage } = await import(`${location.origin}${config.api}/stage/stage.js`);
  return new Stage(parent, config);
}

export default function ({ parentElement, data }) {
  if (stages.has(parentElement)) stages.get(parentElement).then((stage) => stage.afterRerun(data));
  else stages.set(parentElement, start(parentElement, data));
  return () => {
    stages.get(parentElement)?.then((stage) => stage.close());
    stages.delete(parentElement);
  };
}
