// The types that the public functions' declarations refer to.

export type NumberArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;
export type BigIntArray = BigInt64Array | BigUint64Array;
export type TypedArray = NumberArray | BigIntArray;

export interface TypedArrayConstructor {
  new (length: number): TypedArray;
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/** A Float16Array, which older standard libraries do not declare. */
export interface HalfArray extends ArrayLike<number> {
  readonly [Symbol.toStringTag]: "Float16Array";
}

// ---- DataType

export type DataTypeName =
  | "bool"
  | "quint8"
  | "uint8"
  | "qint8"
  | "int8"
  | "quint16"
  | "uint16"
  | "qint16"
  | "int16"
  | "uint32"
  | "qint32"
  | "int32"
  | "uint64"
  | "int64"
  | "bfloat16"
  | "float16"
  | "float32"
  | "float64"
  | "complex64"
  | "complex128"
  | "string"
  | "resource"
  | "variant";

export interface DataTypeInfo<Name extends DataTypeName = DataTypeName> {
  readonly name: Name;
  /** TensorFlow's TF_DataType code. */
  readonly cValue: number;
  /** null if it varies. */
  readonly byteSize: number | null;
  readonly priority: number;
  toString(): Name;
}

export type DataTypeRegistry = {
  readonly [
    Name in DataTypeName as Name extends "bool" ? "BOOLEAN" : Uppercase<Name>
  ]: DataTypeInfo<Name>;
} & {
  readonly [
    Kind in
      | "floatingPoint"
      | "complex"
      | "integer"
      | "quantized"
      | "unsigned"
      | "numeric" as `${Kind}DataTypes`
  ]: ReadonlySet<DataTypeInfo>;
} & {
  dataTypeOf(value: Data | number | bigint | boolean | string | Date): DataTypeInfo;
  fromCValue(cValue: number): DataTypeInfo;
  fromName(name: string): DataTypeInfo;
  mostPrecise(...types: (DataTypeInfo | string)[]): DataTypeInfo;
  leastPrecise(...types: (DataTypeInfo | string)[]): DataTypeInfo;
};

// ---- What goes in

export type Missing = null | undefined;
export type Element = number | bigint | boolean | Date | Missing;
type Elements = TypedArray | HalfArray | readonly Element[];
export type NestedArray = readonly (Elements | NestedArray)[];

export interface StridedData {
  readonly data: Elements | readonly string[];
  // With a tuple among the choices, TypeScript keeps the length of a literal.
  readonly shape?: ArrayLike<number> | readonly [];
  readonly dtype?: DataTypeInfo | string;
  readonly stride?: ArrayLike<number>;
  readonly offset?: number;
}

/** An ndarray's data may also be an object with `get` and `set`, which is refused when it runs. */
export interface NdArrayLike {
  readonly data: unknown;
  readonly shape: ArrayLike<number>;
  readonly dtype: string | { readonly value: unknown };
}

/** A tensor of ONNX Runtime or transformers.js. */
export interface OnnxTensor {
  readonly data: unknown;
  readonly dims: readonly number[];
  readonly type: string;
}

export interface TensorFlowTensor {
  readonly shape: readonly number[];
  dataSync(): unknown;
}

/** A column of apache-arrow or flechette. */
export interface ArrowColumn {
  readonly type: { readonly typeId: number } | undefined;
  readonly data: readonly unknown[];
  readonly length: number;
}

declare const holds: unique symbol;

/** What `column` gives. */
export interface Column<
  Value extends number | bigint | boolean | string = number | bigint | boolean,
> {
  readonly length: number;
  readonly [holds]: Value;
}

/** An `ArrayLike` must be an array or a typed array when the call runs. */
export type Data =
  | Elements
  | ArrayLike<number>
  | NestedArray
  | StridedData
  | NdArrayLike
  | OnnxTensor
  | TensorFlowTensor
  | ArrowColumn
  | Column;
/** A column of a data frame, such as Arquero's. */
export interface StringList {
  readonly length: number;
  at(index: number): string | Missing;
}
type Strings = readonly (string | Missing)[] | Column<string>;
// One string has `length` and `at` too, but is no object.
export type Groups = Data | Strings | (StringList & object);
export type GroupKey = number | bigint | boolean | string | null;
/** What can be put in order. */
export type Keys = Groups;
export type Sought = Data | number | bigint | boolean | Date | null;
export type Bound = number | bigint | Date;
export type Range = readonly Bound[] | TypedArray;
/** A tensor in place of a count or a range, as TensorFlow's ops take them. */
export type TensorArgument = StridedData | NdArrayLike | OnnxTensor | TensorFlowTensor;
export type Fractions = number | readonly number[] | NumberArray;

// ---- What comes out

export interface Tensor<Storage extends TypedArray = TypedArray, Arrays = Nested<Storage[number]>> {
  /** Row-major. */
  readonly data: Storage;
  readonly shape: number[];
  readonly dtype: DataTypeName;
  /** Nested arrays; at rank 0, the scalar. */
  toArray(): Arrays;
}

export type Nested<Value> = Value | Nested<Value>[];

export type Matrix = Tensor<Float64Array, number[][]>;

/** A tuple as long as the rank, if that is known. */
type Shape = readonly unknown[];
type ShapeOf<Input> = Input extends Elements
  ? [number]
  : Input extends readonly (infer Row)[]
    ? NestedArray extends Input
      ? Shape
      : [number, ...ShapeOf<Row>]
    : Input extends { shape: infer Given } | { dims: infer Given }
      ? Given extends Shape
        ? Given
        : Shape
      : "shape" extends keyof Input
        ? Shape
        : [number];
type OneLess<Of> = Of extends readonly [unknown, ...infer Rest] ? Rest : Shape;
type Nest<Value, Of> = Of extends readonly []
  ? Value
  : Of extends readonly [unknown, ...infer Rest]
    ? Nest<Value, Rest>[]
    : Nested<Value>;
type Shaped<Storage extends TypedArray, Of> = Tensor<Storage, Nest<Storage[number], Of>>;

type IsTensor<Input> = Input extends readonly Element[]
  ? false
  : Input extends NestedArray | { shape: unknown } | { dims: unknown }
    ? true
    : "shape" extends keyof Input
      ? boolean
      : false;

type ByForm<Input, IfFlat, IfTensor> = Choose<IsTensor<Input>, IfTensor, IfFlat>;
type Choose<Condition, Yes, No> = Condition extends true ? Yes : No;

/** The typed array that holds elements picked from the input. */
export type StorageOf<Input> = Input extends TypedArray
  ? Plain<Input>
  : Input extends HalfArray
    ? Uint16Array
    : Input extends readonly (number | Date | Missing)[]
      ? Float64Array
      : Input extends readonly (bigint | Missing)[]
        ? BigIntArray
        : Input extends readonly (boolean | Missing)[]
          ? Uint8Array
          : Input extends readonly (infer Row extends Elements | NestedArray)[]
            ? NestedArray extends Input
              ? TypedArray
              : StorageOf<Row>
            : Input extends Column<infer Value>
              ? Value extends bigint
                ? BigIntArray
                : NumberArray
              : Input extends { data: infer Inner extends Elements }
                ? StorageOf<Inner>
                : Input extends TensorFlowTensor
                  ? Float32Array | Int32Array | Uint8Array
                  : Input extends ArrayLike<number>
                    ? NumberArray
                    : TypedArray;

type Plain<Input extends TypedArray> = Input extends Uint8ClampedArray
  ? Uint8Array
  : Extract<TypedArray, { [Symbol.toStringTag]: Input[typeof Symbol.toStringTag] }>;

/** 16-bit floats come out of flat data as numbers. */
type DecodedStorageOf<Input> = Input extends
  HalfArray | { dtype: "float16" | "bfloat16" | DataTypeInfo<"float16" | "bfloat16"> }
  ? Float32Array
  : Input extends { data: Uint16Array; dtype: unknown }
    ? Uint16Array | Float32Array
    : StorageOf<Input>;

export interface ValueCounts<Input> {
  values: Input extends AnyColumn
    ? any
    : Input extends Strings
      ? string[]
      : Input extends ArrowColumn | StringList
        ? string[] | (number | bigint)[] | TypedArray
        : DecodedStorageOf<Input>;
  counts: Float64Array;
  missing: number;
}

/** An entry for each group. One with no values has a count and sum of 0, and NaN for the rest. */
export type GroupSummary = Record<"count" | "sum" | "mean" | "min" | "max", Float64Array>;

export interface GroupHistograms {
  edges: Float64Array;
  /** Of shape `[groups, bins]`. */
  counts: Matrix;
}

export type ScalarOf<Input> = StorageOf<Input>[number];
type NumberKind<Value> = Value extends bigint
  ? bigint
  : Value extends boolean
    ? boolean
    : Value extends Missing
      ? never
      : number;

/** A field that may hold strings or numbers, as in parsed JSON, makes a column that fits anywhere. */
export type PackedScalar<Value> = 0 extends 1 & Value
  ? any
  : [Extract<Value, string>] extends [never]
    ? NumberKind<Value>
    : [Value] extends [string | Missing]
      ? string
      : any;
type AnyColumn = Column<string> & Column<number>;

export type IndexType = "int32" | "int64" | DataTypeInfo<"int32" | "int64">;
export type IndexArray<Out> = Out extends "int64" | DataTypeInfo<"int64">
  ? BigInt64Array
  : Int32Array;

export type PerValue<Input, Storage extends TypedArray> = ByForm<
  Input,
  Storage,
  Shaped<Storage, ShapeOf<Input>>
>;
export type SearchResult<Values, Out> = Values extends Element
  ? IndexArray<Out>[number]
  : PerValue<Values, IndexArray<Out>>;
export type NthResult<Input> = ByForm<
  Input,
  ScalarOf<Input>,
  Shaped<StorageOf<Input>, OneLess<ShapeOf<Input>>>
>;
export type QuantileResult<Q> = Q extends number ? number : Float64Array;
export type RollingResult<Input, Q> = Q extends number
  ? PerValue<Input, Float64Array>
  : Shaped<Float64Array, [number, ...ShapeOf<Input>]>;
export type AxisResult<Q, Axis, Input = Data> = Axis extends number
  ? Shaped<Float64Array, Q extends number ? OneLess<ShapeOf<Input>> : ShapeOf<Input>>
  : QuantileResult<Q>;

/** With no values both ends are NaN, so bigints may come with a number. */
export type Extent<Input> = [min: ScalarOf<Input> | number, max: ScalarOf<Input> | number];

export type Sorted<Input> = ByForm<
  Input,
  DecodedStorageOf<Input>,
  Shaped<StorageOf<Input>, ShapeOf<Input>>
>;
export type PerKey<Input, Storage extends TypedArray> = Input extends Strings
  ? Storage
  : PerValue<Input, Storage>;

export type TopK<Input> = ByForm<
  Input,
  { values: DecodedStorageOf<Input>; indices: Int32Array },
  { values: Shaped<StorageOf<Input>, ShapeOf<Input>>; indices: Shaped<Int32Array, ShapeOf<Input>> }
>;

/** What `take` gives for flat indices. An Arrow column's type does not say whether it has strings. */
type Picked<Values, Fill> = Values extends readonly (infer Item)[]
  ? (Item | Fill)[]
  : Values extends TypedArray | HalfArray
    ? Values extends Uint8ClampedArray | HalfArray
      ? Values
      : StorageOf<Values>
    : Values extends ArrowColumn
      ? TypedArray | (string | null | Fill)[]
      : Values extends AnyColumn
        ? any
        : Values extends Column<string>
          ? (string | null | Fill)[]
          : Values extends { at(index: number): infer Item }
            ? (Item | Fill)[]
            : Values extends ArrayLike<number>
              ? NumberArray | (number | Fill)[]
              : DecodedStorageOf<Values>;

export type Taken<Values, Indices, Fill> = ByForm<
  Indices,
  Picked<Values, Fill>,
  Shaped<DecodedStorageOf<Values>, ShapeOf<Indices>>
>;

/** A missing key is null, and a number may be NaN, which is missing. */
type KeyOfElement<Item> = Item extends string | bigint | boolean
  ? Item
  : Item extends Missing
    ? null
    : number | null;

type KeyOf<Given> = Given extends readonly (infer Item)[]
  ? KeyOfElement<Item>
  : Given extends Float32Array | Float64Array | HalfArray
    ? number | null
    : Given extends TypedArray
      ? Given[number]
      : Given extends Column<infer Value>
        ? Value | null
        : GroupKey;

export type GroupKeys<Columns> = { -readonly [I in keyof Columns]: KeyOf<Columns[I]>[] };

export type GroupOf<Labels> = Labels extends AnyColumn
  ? any
  : Labels extends Strings
    ? string
    : Labels extends ArrowColumn
      ? string | number | bigint
      : Labels extends StringList
        ? string
        : ScalarOf<Labels>;

export interface Histogram2d {
  /** Of shape [xBins, yBins]. */
  counts: Matrix;
  xEdges: Float64Array;
  yEdges: Float64Array;
}

export type StoredNumber = number | "Infinity" | "-Infinity" | "NaN";

export interface HistogramJSON {
  version: number;
  edges: StoredNumber[];
  counts: StoredNumber[];
  below: StoredNumber;
  above: StoredNumber;
  missing: number;
  /** In version 2. */
  closed?: Closed;
}

// ---- Options

export interface MissingOptions {
  missing?: "skip" | "throw";
}

export interface MaskOptions extends MissingOptions {
  /** A row whose entry is 0, false or missing is left out. */
  mask?: Data;
}

export interface WeightOptions extends MaskOptions {
  weights?: Data;
}

export interface FixedWidthOptions<Out = IndexType>
  extends MissingOptions, OutOptions<IndexArray<Out>> {
  dtype?: Out;
  /** Reproduces TensorFlow's rounding. */
  compat?: "tensorflow";
}

export interface SearchOptions<Out = IndexType> extends OutOptions<IndexArray<Out>> {
  outType?: Out;
  checkSorted?: boolean;
}

export interface SideOptions<Out = IndexType> extends SearchOptions<Out> {
  side?: "left" | "right";
}

export interface NthOptions {
  reverse?: boolean;
}

export type BinRule = "auto" | "fd" | "scott" | "sturges" | "rice" | "sqrt" | "doane";

/** The end of every bin that belongs to it. */
export type Closed = "left" | "right";

export interface AxisOptions {
  /** A count, the edges, or a rule. */
  bins?: number | Data | BinRule;
  range?: Range;
  /** Widens the range so that the edges are round decimals. */
  nice?: boolean;
  scale?: "linear" | "log";
  /** Needs edges, a `range` or `nice`. Without it, bins are `[a, b)` and the last is `[a, b]`. */
  closed?: Closed;
}

/** There is no data to take a range from, so it needs edges or a `range`. */
export type EmptyHistogramOptions = AxisOptions &
  ({ bins: Data } | { bins?: number | Data; range: Range });

export interface HistogramOptions extends AxisOptions, WeightOptions {}

export interface EstimateOptions {
  /** `"ignore"` leaves out `below` and `above`, among which a quantile is infinite. */
  outside?: "ignore" | "count";
}

export interface Histogram2dOptions extends WeightOptions {
  x?: AxisOptions;
  y?: AxisOptions;
}

export type QuantileMethod =
  | "inverted_cdf"
  | "averaged_inverted_cdf"
  | "closest_observation"
  | "interpolated_inverted_cdf"
  | "hazen"
  | "weibull"
  | "linear"
  | "median_unbiased"
  | "normal_unbiased"
  | "lower"
  | "higher"
  | "midpoint"
  | "nearest";

export interface QuantileByOptions extends WeightOptions {
  method?: QuantileMethod;
}

export interface QuantileOptions<Axis = number | undefined> extends QuantileByOptions {
  /** Negative counts from the end. */
  axis?: Axis;
}

export interface RollingOptions extends OutOptions<Float64Array> {
  /** A number of rows; with `by`, a span in its units (milliseconds for times). */
  window: number | bigint;
  /** Whether the window lies around its row, rather than ending at it. */
  center?: boolean;
  /** A stamp for each value, such as its time. Stamps never decrease. */
  by?: Data;
  /** Fewer values than this give NaN. The default is `window`, or 1 with `by`. */
  minCount?: number;
  method?: QuantileMethod;
}

export interface TopKOptions extends MaskOptions {
  largest?: boolean;
}

export interface OutOptions<Storage> {
  /** An array of the result's class and length, to overwrite and return. */
  out?: Storage;
}

export interface SortOptions extends MissingOptions, OutOptions<TypedArray> {
  descending?: boolean;
}

export interface TakeOptions<Values, Fill> extends OutOptions<
  Extract<Picked<Values, never>, TypedArray | HalfArray>
> {
  /** What index -1 takes. */
  fill?: Values extends TypedArray ? Element : Fill;
}

export interface ArgsortOptions extends OutOptions<Int32Array> {
  descending?: boolean;
  /** A row whose entry is 0, false or missing is left out. */
  mask?: Data;
}

export interface ArgsortByOptions extends Pick<ArgsortOptions, "mask"> {
  /** For all columns, or for each. */
  descending?: boolean | readonly boolean[];
}

export interface RankOptions extends OutOptions<Float64Array> {
  /** What equal values get, as in SciPy's `rankdata`. */
  ties?: "average" | "min" | "max" | "dense" | "ordinal";
  descending?: boolean;
}

export interface DigitizeOptions extends OutOptions<Int32Array> {
  right?: boolean;
  /** A missing value gets -1, unless this is `"throw"`. */
  missing?: "skip" | "throw" | "mark";
}

export interface BincountOptions extends WeightOptions {
  minLength?: number;
}

export interface InRangeOptions extends MaskOptions, OutOptions<Uint8Array> {
  /** `true` holds both ends; `"left"` and `"right"` hold that end alone. */
  closed?: boolean | Closed;
}

export type Chunks<Each = Data> =
  | Iterable<Each>
  | AsyncIterable<Each>
  | { getReader(): { read(): Promise<{ done: boolean; value?: Each }> } };

export type OpenChunks = () => Chunks | Promise<Chunks>;

export interface StreamOptions extends MissingOptions {
  method?: QuantileMethod;
  /** Data of up to this size is held, and read only once. */
  maxBytes?: number;
  signal?: AbortSignal;
  /** Called after each chunk, with the bytes read so far in this pass. */
  onProgress?: (progress: { pass: number; bytes: number }) => void;
}
