import { entryFor, groupBy } from '../../lib/collections';
import type { Resource } from '../../lib/engine/resource';
import type { View } from '../../lib/engine/view';
import { type Json, type JsonMap, mapAt, withoutKeys } from '../../lib/json';
import { CRD } from '../../lib/kubernetes/kinds';
import { RESOURCE_GRAPH_DEFINITION, templatedCrds } from '../../lib/kubernetes/kro';
import { isKind, kindKey } from '../../lib/kubernetes/object';
import { lazy } from '../../lib/lazy';
import { crdSchema, definedKind } from '../../lib/schema/crd';
import type { Schema } from '../../lib/schema/schema';
import { applySchema } from '../../lib/schema/walker';
import type { Catalogue } from './catalogue';
import { ObjectView } from './object-view';
import { asStored, INSTANCE, traitsOf } from './server-fields';

/** Makes the values that expressions get for objects. */
export class Viewer {
  private readonly views = new WeakMap<Resource, ObjectView>();
  private readonly lists = new WeakMap<readonly Resource[], readonly ObjectView[]>();
  private readonly schemas = new Map<string, { readonly schema: Schema | undefined }>();
  private readonly crds = lazy(() => {
    const { sources, context } = this.view;
    const all = [
      ...sources.list(CRD).map(({ object }) => object),
      ...this.catalogue.entries.flatMap(({ resource }) => templatedCrds(resource.object)),
      ...context.list(CRD).map(({ object }) => object),
    ];
    return groupBy(all, (crd) => kindKey(definedKind(crd)));
  });

  constructor(
    private readonly view: View,
    private readonly catalogue: Catalogue,
  ) {}

  of(resource: Resource): ObjectView {
    const known = this.views.get(resource);
    if (known) return known;
    const schema = this.schemaOf(resource);
    const data = schema ? applySchema(schema, resource.object, { isResource: true }).value : asStored(resource);
    const made = this.make(resource, data, schema, false);
    this.views.set(resource, made);
    return made;
  }

  /** Once for each list, since many instances may watch the same objects. */
  ofList(resources: readonly Resource[]): readonly ObjectView[] {
    const views = this.lists.get(resources) ?? resources.map((resource) => this.of(resource));
    this.lists.set(resources, views);
    return views;
  }

  /** `schema`, from an instance that has its defaults. */
  ofInstance(resource: Resource, defaulted: Json, schema: Schema): ObjectView {
    return this.make(resource, withoutKeys(mapAt(defaulted), ['status']), schema, true);
  }

  private make(resource: Resource, data: Json, schema: Schema | undefined, isInstance: boolean): ObjectView {
    const live =
      resource.role === 'context' ? resource : this.view.context.get(resource, resource.name, resource.namespace);
    const liveData = live && (isInstance ? withoutKeys(live.object, ['spec', 'status']) : live.object);
    const place = {
      subject: { resource, isLive: live !== undefined, keepsNulls: schema !== undefined },
      traits: isInstance ? INSTANCE : traitsOf(resource),
      schema: schema?.source,
      live: liveData,
    };
    return new ObjectView(this.withNamespace(resource, mapAt(data), isInstance), place, resource);
  }

  private withNamespace(resource: Resource, data: JsonMap, isInstance: boolean): JsonMap {
    // A definition with no schema lends its kind to its instance, but not its scope.
    const isNamespaced =
      (isInstance && isKind(resource, RESOURCE_GRAPH_DEFINITION)) || !this.view.isClusterScoped(resource);
    if (resource.namespace !== '' || !isNamespaced) return data;
    return { ...data, metadata: { ...mapAt(data.metadata), namespace: this.view.defaultNamespace ?? 'default' } };
  }

  /** From a definition or a CRD. The group of such a kind always has a dot. */
  private schemaOf(resource: Resource): Schema | undefined {
    if (!resource.group.includes('.')) return undefined;
    return entryFor(this.schemas, `${resource.object.apiVersion} ${resource.kind}`, () => {
      const [entry] = this.catalogue.definitionsOf(resource);
      const [crd] = entry ? [] : (this.crds().get(kindKey(resource)) ?? []);
      return { schema: crd ? crdSchema(crd, resource.version) : entry?.compiled().schema };
    }).schema;
  }
}
