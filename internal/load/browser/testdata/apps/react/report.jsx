import { useEffect, useState } from 'react';
import { useParams } from 'react-router';

export default function Report() {
  const { name } = useParams();
  const [report, setReport] = useState(null);
  useEffect(() => {
    fetch(`/api/reports/${name}`).then((response) => response.json()).then(setReport);
  }, [name]);
  if (!report) return <p>Loading…</p>;
  return (
    <article>
      <title>{report.title}</title>
      <h1>{report.title}</h1>
      <p>{report.text}</p>
    </article>
  );
}
